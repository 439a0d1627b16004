import { onAbort } from "../common/wait.ts";
import { runJobs } from "../common/workers.ts";
import type { Entrant } from "./entrants.ts";
import type { GameResult } from "./game_result.ts";
import type { Ledger } from "./ledger.ts";
import { type Match, type Shard, shareOf } from "./schedule.ts";
import type { MatchJob } from "./worker.ts";

export interface RunOptions {
  /** A module that serves {@link MatchJob}s. */
  readonly worker: URL;
  readonly jobs: number;
  readonly shard: Shard;
  /** Called for each new game, before it is counted. */
  readonly onResult: (result: GameResult) => void;
  readonly signal: AbortSignal;
}

/** How many games of a shard have no result yet. */
export function gamesLeft(ledger: Ledger, shard: Shard): number {
  let left = 0;
  for (const match of shareOf(ledger.schedule, shard)) {
    left += unplayedIn(match, ledger);
  }
  return left;
}

function unplayedIn({ firstGame, games }: Match, ledger: Ledger): number {
  let count = 0;
  for (let game = firstGame; game < firstGame + games; game++) count += Number(!ledger.has(game));
  return count;
}

/**
 * Plays the games that the ledger lacks. An unfinished match is played again from its start, so
 * that players who learn reach the same state, and only its new games are counted.
 */
export async function runTournament(
  ledger: Ledger,
  entrants: readonly Entrant[],
  options: RunOptions,
): Promise<void> {
  const { game, tournament } = ledger;
  const stopping = new AbortController();
  const isSequential = tournament.sprtElo !== undefined;
  const early = new Map<number, GameResult>();

  function count(result: GameResult): void {
    options.onResult(result);
    ledger.add(result);
  }

  function onResult(result: GameResult): void {
    if (ledger.has(result.game)) return;
    if (!isSequential) return count(result);
    // A sequential test takes the games in order, so that it stops alike for any number of jobs.
    early.set(result.game, result);
    while (!ledger.sprt && early.has(ledger.games + 1)) {
      const next = early.get(ledger.games + 1)!;
      early.delete(next.game);
      count(next);
    }
    if (ledger.sprt) stopping.abort();
  }

  function* jobs(areExclusive: boolean): Generator<MatchJob> {
    for (const match of shareOf(ledger.schedule, options.shard)) {
      const seated = match.players.map((player) => entrants[player]!);
      const isExclusive = seated.some(({ command }) =>
        command &&
        game.needsFixedPort(command, tournament)
      );
      if (isExclusive === areExclusive && unplayedIn(match, ledger) > 0) {
        yield { tournament, match, entrants: seated };
      }
    }
  }

  if (ledger.sprt) return;
  const forget = onAbort(options.signal, (reason) => stopping.abort(reason));
  try {
    const { signal } = stopping;
    await runJobs(options.worker, jobs(false), { size: options.jobs, onResult, signal });
    // A program with its port built in can play only one game at a time.
    await runJobs(options.worker, jobs(true), { size: 1, onResult, signal });
  } catch (error) {
    if (!ledger.sprt) throw error;
  } finally {
    forget();
  }
}
