import type { Role } from "../../common/role.ts";
import { hasOpponentLeft, type Outcome } from "../rules/view.ts";
import { Finished } from "../../common/errors.ts";
import { Random } from "../../common/random.ts";
import { abortable, periodicYield } from "../../common/wait.ts";
import type { GameOptions } from "./game.ts";
import type { Observer } from "./player.ts";
import { bothAccept, type Stay } from "./rematch.ts";

/** A game's options that depend on what came before it, and what may follow. */
export interface Sequel extends Pick<GameOptions, "isRematch" | "onStay"> {
  /** Whether the peer has said that it will play this game. */
  readonly isPromised: boolean;
}

/** What `play`, `serve` and `join` have in common. */
export interface SeriesOptions extends Omit<GameOptions, "role" | "random" | keyof Sequel> {
  /** How many games to play, one after another. 1 by default. */
  readonly games?: number;
  /** Asked after those games, and after each further one, whether to play another. */
  readonly playAgain?: () => Promise<boolean>;
  /**
   * Told what happens once `playAgain` has been asked, even before it is answered: the peer has
   * `"wanted"` a rematch first, we are `"alone"` with no connection, or either side has `"declined"`.
   */
  readonly onRematchNews?: (news: "wanted" | "alone" | "declined") => void;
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
  return { ...options, role, random: new Random(options.seed).fork(`starter ${game}`) };
}

/**
 * Plays games in turn, numbered from 1. `counter` must observe our player. Once an opponent has
 * left a game, another is offered only where someone else could take the seat.
 */
export async function playSeries(
  playOne: (game: number, counter: Observer, sequel: Sequel) => Promise<Outcome>,
  { games = 1, playAgain, onRematchNews, signal }: SeriesOptions,
  { seatsNewcomers = false } = {},
): Promise<Tally> {
  const tally = { wins: 0, losses: 0, aborted: 0, shots: 0, opponentShots: 0 };
  const counter: Observer = (event) => {
    if (event.type === "shot") tally[event.by === "you" ? "shots" : "opponentShots"]++;
  };
  const yieldToEvents = periodicYield(signal);
  let kept: Stay | undefined;
  let isPromised = false;
  const onStay = (stay: Stay): void => void (kept = stay);

  async function isAgreed(ours: Promise<boolean>): Promise<boolean> {
    // Wait for STAY even if we refuse at once, so that the peer can tell that we refused.
    const isMutual = kept?.isMutual ?? false;
    isPromised = await Promise.race([isMutual, ours.then(() => isMutual)]);
    if (!isPromised) onRematchNews?.("alone");
    return isPromised && kept ? bothAccept(kept.link, ours, () => onRematchNews?.("wanted")) : ours;
  }

  function hangUp(): void {
    kept?.link.close();
    kept = undefined;
  }

  try {
    for (let game = 1, isRematch = false; game <= games || playAgain; game++) {
      await yieldToEvents();
      const ask = game >= games ? playAgain : undefined;
      const outcome = await playOne(game, counter, {
        isRematch,
        isPromised,
        onStay: ask && onStay,
      });
      if (outcome.wasDeclined) break;
      const { result } = outcome;
      tally[result === "win" ? "wins" : result === "loss" ? "losses" : "aborted"]++;
      if (game < games) continue;
      isRematch = !hasOpponentLeft(outcome);
      if (!ask || !(isRematch || seatsNewcomers)) return tally;
      if (!await abortable(isAgreed(ask()), signal)) break;
      hangUp();
    }
  } catch (error) {
    if (!(error instanceof Finished)) throw error;
  } finally {
    hangUp();
  }
  if (playAgain) onRematchNews?.("declined");
  return tally;
}
