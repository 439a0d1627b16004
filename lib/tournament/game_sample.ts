import type { GameResult } from "./game_result.ts";

/** More than a report shows, since a rival's games may be left out afterwards. */
const GAMES_KEPT = 16;
const KEPT_PER_RIVAL = 4;

interface Kept {
  readonly key: number;
  readonly rival: number;
  readonly result: GameResult;
}

/** A few of one player's games, scattered over all of them, and the same in any order of adding. */
export class GameSample {
  /** By key, lowest first. */
  readonly #kept: Kept[] = [];

  constructor(private readonly most = GAMES_KEPT, private readonly mostPerRival = KEPT_PER_RIVAL) {}

  add(result: GameResult, rival: number): void {
    const key = scrambled(result.game);
    if (key > (this.#kept[this.most - 1]?.key ?? Infinity)) return;
    const sameRival = this.#kept.filter((kept) => kept.rival === rival);
    const displaced = sameRival[this.mostPerRival - 1];
    if (displaced && key > displaced.key) return;
    if (displaced) this.#kept.splice(this.#kept.indexOf(displaced), 1);
    const place = this.#kept.findLastIndex((kept) => kept.key < key) + 1;
    this.#kept.splice(place, 0, { key, rival, result });
    if (this.#kept.length > this.most) this.#kept.pop();
  }

  /** Ordered so that every rival appears once before any appears twice. */
  games(excluded: readonly number[]): GameResult[] {
    const counted = this.#kept.filter(({ rival }) => !excluded.includes(rival));
    return [...Map.groupBy(counted, ({ rival }) => rival).values()]
      .flatMap((games) => games.map(({ result }, round) => ({ result, round })))
      .sort((a, b) => a.round - b.round).map(({ result }) => result);
  }
}

/** MurmurHash3's last step. No two numbers give the same key. */
function scrambled(game: number): number {
  const once = Math.imul(game ^ (game >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
