import { onAbort } from "../common/wait.ts";
import { runJobs } from "../common/workers.ts";
import { type Entrant, needsUsualPort } from "./entrants.ts";
import type { GameResult } from "./game_result.ts";
import type { Ledger } from "./ledger.ts";
import { type Match, type Shard, shareOf } from "./schedule.ts";
import type { MatchJob, MatchNews } from "./worker.ts";

export interface RunOptions {
  /** A module that serves {@link MatchJob}s. */
  readonly worker: URL;
  readonly jobs: number;
  readonly shard: Shard;
  /** Called for each new game, before it is counted. */
  readonly onResult: (result: GameResult) => void;
  /** Called when a match is first put off because the machine was too busy. */
  readonly onOverload: () => void;
  readonly signal: AbortSignal;
}

/** How many games of a shard have no result yet. */
export function gamesLeft(ledger: Ledger, shard: Shard): number {
  let left = 0;
  for (const match of shareOf(ledger.header.schedule, shard)) left += unplayedIn(match, ledger);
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
  const { tournament } = ledger.header;
  const stopping = new AbortController();
  const early = new Map<number, GameResult>();
  let wasOverloaded = false;

  function count(result: GameResult): void {
    options.onResult(result);
    ledger.add(result);
  }

  function onGame(result: GameResult): void {
    if (ledger.has(result.game)) return;
    if (tournament.sprtElo === undefined) return count(result);
    // A sequential test counts games in order, so that any number of jobs stops at the same one.
    early.set(result.game, result);
    while (!ledger.sprt && early.has(ledger.games + 1)) {
      const next = early.get(ledger.games + 1)!;
      early.delete(next.game);
      count(next);
    }
    if (ledger.sprt) stopping.abort();
  }

  function onResult(news: MatchNews): void {
    if (news !== "overloaded") return onGame(news);
    if (!wasOverloaded) options.onOverload();
    wasOverloaded = true;
  }

  function* jobs(isAlone: boolean): Generator<MatchJob> {
    for (const match of shareOf(ledger.header.schedule, options.shard)) {
      const seated = match.players.map((player) => entrants[player]!);
      if (unplayedIn(match, ledger) > 0 && (isAlone || !seated.some(needsUsualPort))) {
        yield { tournament, match, entrants: seated, isAlone };
      }
    }
  }

  if (ledger.sprt) return;
  const forget = onAbort(options.signal, (reason) => stopping.abort(reason));
  try {
    const { signal } = stopping;
    const { worker, jobs: size } = options;
    if (size > 1) await runJobs(worker, jobs(false), { size, onResult, signal });
    // The rest are played one at a time: they need a built-in port, or the machine was too busy.
    await runJobs(worker, jobs(true), { size: 1, onResult, signal });
  } catch (error) {
    if (!ledger.sprt) throw error;
  } finally {
    forget();
  }
}
