// Made-up tournaments, quick enough to have thousands of games.
import { formatShots } from "../../lib/battleships/referee/moves.ts";
import { BATTLESHIPS } from "../../lib/battleships/referee/tournament_game.ts";
import { type Cell, CELLS, indexOf, neighbours } from "../../lib/battleships/rules/cell.ts";
import { Defender } from "../../lib/battleships/rules/defender.ts";
import { randomLayout } from "../../lib/battleships/rules/fleet.ts";
import { type Answer, isHit } from "../../lib/battleships/rules/message.ts";
import { DOCKYARD, type ShipType } from "../../lib/battleships/rules/ship.ts";
import { Random } from "../../lib/common/random.ts";
import type { GameResult } from "../../lib/tournament/game_result.ts";
import { Ledger } from "../../lib/tournament/ledger.ts";
import type { Header } from "../../lib/tournament/results.ts";

export interface Style {
  /** The chance that it fires next to a hit. */
  readonly followUp: number;
  readonly ships?: readonly ShipType[];
}

function attack({ followUp }: Style, { ships = DOCKYARD }: Style, random: Random): Answer[] {
  const defender = new Defender(randomLayout(random, ships));
  const queue: Cell[] = random.shuffled(CELLS);
  const tried = new Set<number>();
  const answers: Answer[] = [];
  while (answers.at(-1)?.type !== "destroyed") {
    const cell = queue.pop()!;
    if (tried.has(indexOf(cell))) continue;
    tried.add(indexOf(cell));
    const answer = defender.answer(cell);
    answers.push(answer);
    if (isHit(answer) && random.fraction() < followUp) queue.push(...neighbours(cell));
  }
  return answers;
}

/** `games` games for each pair. */
export function resultsOf(
  styles: readonly Style[],
  pairs: readonly number[][],
  games: number,
  seed = 1,
): GameResult[] {
  const random = new Random(seed);
  return Array.from({ length: pairs.length * games }, (_, n) => {
    const pair = pairs[Math.floor(n / games)]!;
    const players = n % 2 ? pair.toReversed() : pair;
    const attacks = players.map((player, seat) =>
      attack(styles[player]!, styles[players[1 - seat]!]!, random)
    );
    const winner = Number(attacks[1]!.length < attacks[0]!.length);
    const shots = attacks[winner]!.length;
    const answers = Array.from(
      { length: 2 * shots - 1 + winner },
      (_, turn) => attacks[turn % 2]![turn >> 1]!,
    );
    return {
      game: n + 1,
      players,
      scores: [1 - winner, winner],
      shots,
      moves: formatShots(answers),
    };
  });
}

export const allPairs = (players: number) =>
  Array.from(
    { length: players },
    (_, a) => Array.from({ length: players - a - 1 }, (_, n) => [a, a + n + 1]),
  ).flat();

export function headerOf(names: readonly string[], games: number): Header {
  const entrants = names.map((name) => ({ name, source: "ai" }));
  const tournament = {
    kind: "battleships" as const,
    seed: 1,
    games,
    matchSize: 100,
    gauntlet: false,
    entrants,
  };
  return {
    game: BATTLESHIPS,
    tournament,
    schedule: BATTLESHIPS.scheduleOf(tournament),
    unplayable: [],
  };
}

export function summaryOf(header: Header, results: readonly GameResult[]) {
  const ledger = new Ledger(header);
  for (const result of results) ledger.add(result);
  return ledger.summary();
}
