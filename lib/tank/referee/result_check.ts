// Checks a line of results against the schedule, and by running its commands again.
import { attempt, InputError } from "../../common/errors.ts";
import { quote } from "../../common/text.ts";
import type { GameResult } from "../../tournament/game_result.ts";
import type { Match } from "../../tournament/schedule.ts";
import { finalScene } from "../rules/playback.ts";
import { eventsOf } from "./moves.ts";
import { scheduleOf, type TankTournament } from "./schedule.ts";

/** The players of every game so far, end to end, and the matches still to come. */
const seatings = new WeakMap<TankTournament, { players: number[]; rest: Iterator<Match> }>();

export function problemWith(result: GameResult, tournament: TankTournament): string | undefined {
  const players = playersOf(result.game, tournament);
  if (players.join() !== result.players.join()) {
    const names = players.map((player) => quote(tournament.entrants[player]!.name));
    return `Its players are not those of the schedule, ${names.join(", ")}.`;
  }
  if (result.audits?.length) return "It has audits, which Battle Tank does not.";
  if (result.void !== undefined) {
    return result.scores.some(Boolean) ? "It is void, but has scores." : undefined;
  }
  const events = attempt(() => eventsOf(result, tournament));
  if (events instanceof InputError) return events.message;
  const stated = result.scores.join(", ");
  const earned = finalScene(events)!.tanks.map(({ points }) => points).join(", ");
  if (stated !== earned) return `Its scores are ${stated}, but its commands lead to ${earned}.`;
}

function playersOf(game: number, tournament: TankTournament): number[] {
  const { seats, matches } = scheduleOf(tournament);
  if (!seatings.has(tournament)) {
    seatings.set(tournament, { players: [], rest: matches()[Symbol.iterator]() });
  }
  const { players, rest } = seatings.get(tournament)!;
  while (players.length < game * seats) players.push(...rest.next().value.players);
  return players.slice((game - 1) * seats, game * seats);
}
