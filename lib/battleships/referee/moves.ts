// How a results line holds a game's moves: as one short string, since a file may have millions.
import { formatCell, parseCell } from "../rules/cell.ts";
import { type Answer, isHit } from "../rules/message.ts";
import { formatShip, parseShip } from "../rules/ship.ts";
import type { Side } from "../rules/side.ts";
import type { GameEvent, Outcome } from "../rules/view.ts";
import { InputError } from "../../common/errors.ts";
import { quote } from "../../common/text.ts";
import type { Forfeit, GameResult } from "../../tournament/game_result.ts";
import type { Tournament } from "../../tournament/tournament.ts";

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

/** How a game that was played, or forfeited, goes into a line of results. */
export function resultOfGame(
  answers: readonly Answer[],
  forfeits: Forfeit[],
): Pick<GameResult, "scores" | "shots" | "loserHits" | "forfeits" | "moves"> {
  const moves = formatShots(answers);
  if (forfeits.length > 0) {
    const scores = [0, 1].map((seat) => Number(!forfeits.some((forfeit) => forfeit.seat === seat)));
    return { scores, forfeits, moves };
  }
  const winner = (answers.length - 1) % 2;
  return {
    scores: [1 - winner, winner],
    shots: Math.ceil(answers.length / 2),
    loserHits: answers.filter((answer, turn) => turn % 2 !== winner && isHit(answer)).length,
    moves,
  };
}

/** A game as one seat saw it. The first seat fires first. */
export function eventsOf(
  { moves, scores, players, forfeits, void: voided }: GameResult,
  { entrants }: Tournament,
  viewer = 0,
): GameEvent[] {
  const sideOf = (seat: number): Side => seat === viewer ? "you" : "opponent";
  const forfeitedBy = forfeits?.map(({ seat }) => sideOf(seat));
  const error = forfeits?.map(({ seat, reason }) =>
    `${entrants[players[seat]!]!.name} forfeits. ${reason}`
  ).join(" ");
  const outcome: Outcome = voided === undefined
    ? { result: scores[viewer] ? "win" : "loss", ...error && { error, forfeitedBy } }
    : { result: "aborted", error: voided };
  return [
    { type: "start", first: sideOf(0) },
    ...parseShots(moves).map((answer, turn): GameEvent => ({
      type: "shot",
      by: sideOf(turn % 2),
      answer,
    })),
    { type: "end", outcome },
  ];
}
