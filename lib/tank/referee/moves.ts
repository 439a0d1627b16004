// How a results line holds a game's commands: as one short string, since a file may have millions.
import * as v from "valibot";
import { InputError } from "../../common/errors.ts";
import type { GameResult } from "../../tournament/game_result.ts";
import { COMMANDS } from "../rules/grid.ts";
import { type LoggedEvent, TANK_EVENT, type TankEvent } from "../rules/record.ts";
import type { TankTournament } from "./schedule.ts";

/** Each command as the milliseconds since the last, its initial and the seat: `1333r0,0s2`. */
export function formatCommands(events: readonly LoggedEvent[]): string {
  const commands = events.filter((event) => event.type === "command");
  return commands.map(({ at, command, seat }, n) =>
    `${at - (commands[n - 1]?.at ?? 0)}${command[0]}${seat}`
  ).join(",");
}

export function eventsOf(
  { moves, setup, scores, players, forfeits = [] }: GameResult,
  { entrants, rules }: TankTournament,
): TankEvent[] {
  let at = 0;
  const commands = (moves ? moves.split(",") : []).map((move) => {
    const [, delay, initial, seat] = /^(\d+)([a-z])(\d)$/.exec(move) ?? [];
    at += Number(delay);
    return {
      type: "command",
      at,
      seat: Number(seat),
      command: COMMANDS.find((name) => name[0] === initial),
    };
  });
  const start = {
    type: "start",
    setup: { ...setup ?? {}, rules },
    names: players.map((player) => entrants[player]!.name),
  };
  const result = v.safeParse(v.array(TANK_EVENT), [start, ...commands, {
    type: "end",
    points: scores,
  }], { abortEarly: true });
  if (!result.success) throw new InputError("This game's map or moves are damaged.");
  return [
    ...result.output,
    ...forfeits.map(({ seat, reason }): TankEvent => ({ type: "forfeit", seat, reason })),
  ];
}
