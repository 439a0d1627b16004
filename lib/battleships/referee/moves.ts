// How a results line holds a game's moves: as one short string, since a file may have millions.
import { formatCell, parseCell } from "../rules/cell.ts";
import { type Answer, isHit } from "../rules/message.ts";
import { formatShip, parseShip } from "../rules/ship.ts";
import type { Side } from "../rules/side.ts";
import type { GameEvent, Outcome } from "../rules/view.ts";
import { InputError } from "../../common/errors.ts";
import { quote } from "../../common/text.ts";
import type { GameResult, ResultForfeit } from "../../tournament/game_result.ts";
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

/** By seat: whoever did not forfeit wins. */
export function scoresAfter(forfeits: readonly ResultForfeit[]): number[] {
  return [0, 1].map((seat) => Number(!forfeits.some((forfeit) => forfeit.seat === seat)));
}

/** How a game that was played, or forfeited, goes into a line of results. */
export function resultOfGame(
  answers: readonly Answer[],
  forfeits: ResultForfeit[],
): Pick<GameResult, "scores" | "shots" | "loserHits" | "forfeits" | "moves"> {
  const moves = formatShots(answers);
  if (forfeits.length > 0) return { scores: scoresAfter(forfeits), forfeits, moves };
  const winner = (answers.length - 1) % 2;
  return {
    scores: [1 - winner, winner],
    shots: Math.ceil(answers.length / 2),
    loserHits: answers.filter((answer, turn) => turn % 2 !== winner && isHit(answer)).length,
    moves,
  };
}

/** How a game ended for the seat `viewer`. `names` are by seat. */
export function outcomeFor(
  viewer: number,
  { scores, forfeits = [] }: Pick<GameResult, "scores" | "forfeits">,
  names: readonly string[],
): Outcome {
  const error = forfeits.map(({ seat, reason }) => `${names[seat]} forfeits. ${reason}`).join(" ");
  const forfeitedBy = forfeits.map(({ seat }) => sideOf(seat, viewer));
  return { result: scores[viewer] ? "win" : "loss", ...error && { error, forfeitedBy } };
}

function sideOf(seat: number, viewer: number): Side {
  return seat === viewer ? "you" : "opponent";
}

/** A game as one seat saw it. The first seat fires first. */
export function eventsOf(result: GameResult, { entrants }: Tournament, viewer = 0): GameEvent[] {
  const outcome: Outcome = result.void === undefined
    ? outcomeFor(viewer, result, result.players.map((player) => entrants[player]!.name))
    : { result: "aborted", error: result.void };
  return [
    { type: "start", first: sideOf(0, viewer) },
    ...parseShots(result.moves).map((answer, turn): GameEvent => ({
      type: "shot",
      by: sideOf(turn % 2, viewer),
      answer,
    })),
    { type: "end", outcome },
  ];
}
