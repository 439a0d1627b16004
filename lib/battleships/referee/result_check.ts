// Checks a line of results, quickly enough for a million. Unlike a replay, it does not search for a
// fleet that explains every answer.
import { attempt, InputError } from "../../common/errors.ts";
import { quote } from "../../common/text.ts";
import type { GameResult } from "../../tournament/game_result.ts";
import { BOARD_SIZE, CELLS, indexOf } from "../rules/cell.ts";
import { cellsOf, formatShip, parseShip } from "../rules/ship.ts";
import { parseShots, scoresAfter } from "./moves.ts";
import { type BattleshipsTournament, scheduleOf } from "./schedule.ts";

const CODE = {
  A: 65,
  zero: 48,
  one: 49,
  comma: 44,
  space: 32,
  m: 109,
  h: 104,
  r: 114,
  s: 115,
  d: 100,
};
const [UNTRIED, MISSED, HIT, WRECKED] = [0, 1, 2, 3];

const pairsByTournament = new WeakMap<BattleshipsTournament, (readonly number[])[]>();
const cellsByShip = new Map<string, readonly number[]>();
/** What each seat's shots have found, one board after the other. Reused for every game. */
const marks = new Uint8Array(2 * CELLS.length);

interface Tally {
  readonly turns: number;
  /** By seat. */
  readonly hits: readonly number[];
  readonly isFinished: boolean;
}

export function problemWith(
  result: GameResult,
  tournament: BattleshipsTournament,
): string | undefined {
  const pair = pairOf(result.game, tournament);
  if (!pair.every((player) => result.players.includes(player))) {
    const names = pair.map((player) => quote(tournament.entrants[player]!.name));
    return `Its players are not those of the schedule, ${names.join(" and ")}.`;
  }
  return problemWithMoves(result);
}

export function problemWithMoves(result: GameResult): string | undefined {
  for (const { moves } of result.audits ?? []) {
    const shots = attempt(() => parseShots(moves));
    if (shots instanceof InputError) return `In one of its audits, ${shots.message}`;
  }
  const tally = tallyOf(result.moves);
  if (typeof tally === "string") return tally;
  const isPlayedOut = result.void === undefined && !result.forfeits?.length;
  return isPlayedOut ? problemWithWin(result, tally) : problemWithStop(result);
}

function pairOf(game: number, tournament: BattleshipsTournament): readonly number[] {
  if (!pairsByTournament.has(tournament)) {
    const matches = scheduleOf({ ...tournament, games: 1 }).matches();
    pairsByTournament.set(tournament, Array.from(matches, ({ players }) => players));
  }
  return pairsByTournament.get(tournament)![Math.floor((game - 1) / tournament.games)]!;
}

function problemWithWin(
  result: GameResult,
  { turns, hits, isFinished }: Tally,
): string | undefined {
  if (!isFinished) return "Its moves stop before the end, and nobody forfeited.";
  const winner = (turns - 1) % 2;
  const shots = Math.ceil(turns / 2);
  const loserHits = hits[1 - winner];
  if (result.scores[winner] !== 1 || result.scores[1 - winner] !== 0) {
    return `Its scores are ${result.scores.join(", ")}, but its moves give ${
      1 - winner
    }, ${winner}.`;
  }
  if (result.shots !== shots) {
    return `It gives the winner ${result.shots ?? "no"} shots, but its moves show ${shots}.`;
  }
  if ((result.loserHits ?? loserHits) !== loserHits) {
    return `It gives the loser ${result.loserHits} hits, but its moves show ${loserHits}.`;
  }
}

/** For a game that is void or forfeited. */
function problemWithStop(result: GameResult): string | undefined {
  const { scores, forfeits = [], shots, loserHits } = result;
  if (result.void !== undefined) {
    if (result.void === "") return "It is void for no reason.";
    if (forfeits.length > 0 || scores.some(Boolean)) {
      return "It is void, but has scores or forfeits.";
    }
  } else {
    const earned = scoresAfter(forfeits);
    if (earned.some((score, seat) => score !== scores[seat])) {
      return `Its scores are ${scores.join(", ")}, but its forfeits give ${earned.join(", ")}.`;
    }
    if (new Set(forfeits.map(({ seat }) => seat)).size < forfeits.length) {
      return "One player forfeits it twice.";
    }
  }
  if (shots !== undefined || loserHits !== undefined) {
    return "It counts shots or hits, but was not played out.";
  }
}

/** Reads the moves by character code, since a string or an object for each is far slower. */
function tallyOf(moves: string): Tally | string {
  marks.fill(UNTRIED);
  const hits = [0, 0];
  let turns = 0;
  let isFinished = false;
  const moveAt = (start: number): string => quote(moves.slice(start).split(",", 1)[0]!);
  const text = moves === "" ? "" : `${moves},`;
  for (let start = 0; start < text.length;) {
    if (isFinished) return "Its moves go on after its end.";
    const isLastRow = text.charCodeAt(start + 1) === CODE.one &&
      text.charCodeAt(start + 2) === CODE.zero;
    const x = text.charCodeAt(start) - CODE.A;
    const y = isLastRow ? BOARD_SIZE - 1 : text.charCodeAt(start + 1) - CODE.one;
    const answerAt = start + (isLastRow ? 3 : 2);
    const answer = text.charCodeAt(answerAt);
    const next = text.charCodeAt(answerAt + 1);
    const isSinking = (answer === CODE.s || answer === CODE.d) && next === CODE.space;
    const end = isSinking ? text.indexOf(",", answerAt) : answerAt + 1;
    const ship = isSinking ? shipCells(text.slice(answerAt + 2, end)) : undefined;
    const isPlain = (answer === CODE.m || answer === CODE.h || answer === CODE.r) &&
      next === CODE.comma;
    const isCell = x >= 0 && x < BOARD_SIZE && (isLastRow || (y >= 0 && y < BOARD_SIZE - 1));
    if (!isCell || !(isPlain || ship)) return `${moveAt(start)} is not a move.`;

    const board = turns % 2 * CELLS.length;
    const cell = y * BOARD_SIZE + x;
    let isPossible = (answer === CODE.r) === (marks[board + cell] !== UNTRIED);
    if (answer === CODE.m) marks[board + cell] = MISSED;
    else if (answer !== CODE.r) {
      marks[board + cell] = HIT;
      hits[turns % 2]!++;
    }
    isFinished = answer === CODE.d;
    if (ship) isPossible &&= ship.includes(cell) && sink(board, ship, isFinished);
    turns++;
    if (!isPossible) return `Move ${turns}, ${moveAt(start)}, contradicts those before it.`;
    start = end + 1;
  }
  return { turns, hits, isFinished };
}

/** Marks a wreck. False if it was not wholly hit, or if it is the last and leaves other hits. */
function sink(board: number, ship: readonly number[], isLast: boolean): boolean {
  for (const cell of ship) {
    if (marks[board + cell] !== HIT) return false;
    marks[board + cell] = WRECKED;
  }
  return !isLast || !marks.subarray(board, board + CELLS.length).includes(HIT);
}

function shipCells(text: string): readonly number[] | undefined {
  const known = cellsByShip.get(text);
  if (known) return known;
  const ship = attempt(() => parseShip(text));
  if (ship instanceof InputError) return undefined;
  const cells = cellsOf(ship).map(indexOf);
  cellsByShip.set(formatShip(ship), cells);
  return cells;
}
