import type { Role } from "../../common/role.ts";
import type { Outcome } from "../rules/view.ts";
import { Finished } from "../../common/errors.ts";
import { Random } from "../../common/random.ts";
import { periodicYield } from "../../common/wait.ts";
import { DECLINED, type GameOptions } from "./game.ts";
import type { Observer } from "./player.ts";

/** What `play`, `serve` and `join` have in common. */
export interface SeriesOptions extends Omit<GameOptions, "role" | "random" | "isRematch"> {
  /** How many games to play, one after another. 1 by default. */
  readonly games?: number;
  /** Asked after those games, and after each further one, whether to play another. */
  readonly playAgain?: () => Promise<boolean>;
  /** Fixes who fires first in each game. */
  readonly seed?: number;
}

/** How a run of games went for our player. */
export interface Tally {
  wins: number;
  losses: number;
  aborted: number;
  /** The shots that each side fired, in all of the games. */
  shots: number;
  opponentShots: number;
}

export function optionsForGame(options: SeriesOptions, role: Role, game: number): GameOptions {
  const isRematch = options.playAgain !== undefined && game > (options.games ?? 1);
  return { ...options, role, isRematch, random: new Random(options.seed).fork(`starter ${game}`) };
}

/** Plays games in turn, numbered from 1. `counter` must observe our player. */
export async function playSeries(
  playOne: (game: number, counter: Observer) => Promise<Outcome>,
  { games = 1, playAgain, signal }: SeriesOptions,
): Promise<Tally> {
  const tally = { wins: 0, losses: 0, aborted: 0, shots: 0, opponentShots: 0 };
  const counter: Observer = (event) => {
    if (event.type === "shot") tally[event.by === "you" ? "shots" : "opponentShots"]++;
  };
  const yieldToEvents = periodicYield(signal);
  for (let game = 1; game <= games || await playAgain?.(); game++) {
    await yieldToEvents();
    const outcome = await playOne(game, counter).catch((error) => {
      if (error instanceof Finished) return DECLINED;
      throw error;
    });
    if (outcome === DECLINED) break;
    const { result } = outcome;
    tally[result === "win" ? "wins" : result === "loss" ? "losses" : "aborted"]++;
    if (outcome.wasTurnedAway && game >= games) break;
  }
  return tally;
}
