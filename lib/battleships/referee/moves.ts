// How a results line holds a game's moves: as one short string, since a file may have millions.
import * as v from "valibot";
import { formatCell, parseCell } from "../rules/cell.ts";
import type { Answer } from "../rules/message.ts";
import { formatShip, parseShip } from "../rules/ship.ts";
import type { GameEvent, Outcome } from "../rules/view.ts";
import { InputError } from "../../common/errors.ts";
import { quote } from "../../common/text.ts";
import { COMMANDS } from "../../tank/rules/grid.ts";
import type { LoggedEvent } from "../../tank/rules/game_state.ts";
import type { TankEvent } from "../../tank/rules/playback.ts";
import { TANK_EVENT } from "../../tank/rules/record.ts";
import type { GameResult } from "../../tournament/results.ts";
import type { TankTournament, Tournament } from "../../tournament/tournament.ts";

const PLAIN_ANSWERS = ["miss", "hit", "repeat"] as const;

/** Both sides' shots in turn: `B7m,A1h,C7r,B1s tug A1 across`, with each answer's initial. */
export function formatShots(answers: readonly Answer[]): string {
  return answers.map((answer) =>
    formatCell(answer.cell) + answer.type[0] +
    ("ship" in answer ? ` ${formatShip(answer.ship)}` : "")
  ).join(",");
}

export function parseShots(moves: string): Answer[] {
  return (moves ? moves.split(",") : []).map((move) => {
    const [, name, initial, ship] = /^([A-J]\d+)([mhr]$|[sd](?= ))(.*)$/.exec(move) ?? [];
    if (!name) throw new InputError(`${quote(move)} is not a move.`);
    const cell = parseCell(name);
    const type = PLAIN_ANSWERS.find((type) => type[0] === initial);
    return type
      ? { type, cell }
      : { type: initial === "s" ? "sunk" : "destroyed", cell, ship: parseShip(ship!) };
  });
}

/** A game of Battleships as the side that fired first saw it. */
export function battleshipsEvents(
  { moves, scores, players, forfeits }: GameResult,
  { entrants }: Tournament,
): GameEvent[] {
  const error = forfeits?.map(({ seat, reason }) =>
    `${entrants[players[seat]!]!.name} forfeits. ${reason}`
  ).join(" ");
  const outcome: Outcome = error
    ? { result: "aborted", error }
    : { result: scores[0] ? "win" : "loss" };
  return [
    { type: "start", first: "you" },
    ...parseShots(moves).map((answer, turn): GameEvent => ({
      type: "shot",
      by: turn % 2 ? "opponent" : "you",
      answer,
    })),
    { type: "end", outcome },
  ];
}

/** Each command as the milliseconds since the last, its initial and the seat: `1333r0,0s2`. */
export function formatCommands(events: readonly LoggedEvent[]): string {
  const commands = events.filter((event) => event.type === "command");
  return commands.map(({ at, command, seat }, n) =>
    `${at - (commands[n - 1]?.at ?? 0)}${command[0]}${seat}`
  ).join(",");
}

export function tankEvents(
  { moves, setup, scores, players }: GameResult,
  { entrants, rules }: TankTournament,
): TankEvent[] {
  let at = 0;
  const commands = (moves ? moves.split(",") : []).map((move) => {
    const [, delay, initial, seat] = /^(\d+)([a-z])(\d)$/.exec(move) ?? [];
    return {
      type: "command",
      at: at += Number(delay),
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
  return result.output;
}
