import type { GameView } from "../rules/view.ts";
import { Round } from "./round.ts";
import { GameTable, PACE_MS } from "./table.ts";

/** How long a game's result, and a round's podium, stay up before another game is shown. */
const RESULT_MS = 8000;
const PODIUM_MS = 60_000;
/** A small game's result gives way sooner, before its players are paired again. */
const SMALL_RESULT_MS = 4000;
/** A room needs this long with one game before it is shown another. */
const DWELL_MS = 20_000;
/** Another game must be closer by this many hits to be worth the change. */
const MARGIN_HITS = 3;
/** Of the 20 that sink a full fleet. From here a game is shown to its end. */
const ENDGAME_HITS = 14;

type Feature = GameTable | Round | undefined;

/** Chooses what the host's page shows large: a game, a round's podium, or neither. */
export class Projector {
  #feature: Feature;
  #isPicked = false;
  #shownAt = 0;
  /** When each game was last seen to be on, until its result has had its time. */
  readonly #seenAt = new Map<GameTable, number>();
  /** The latest round's number and whether it was over, to notice when either changes. */
  #roundNews = "";

  get feature(): Feature {
    return this.#feature;
  }

  /** Whether the host chose it. */
  get isPicked(): boolean {
    return this.#isPicked;
  }

  /** The games to show small: those that a room can follow, with the rated ones first. */
  get others(): GameTable[] {
    return [...this.#seenAt.keys()]
      .filter((table) => table !== this.#feature && !table.isAtFullSpeed)
      .sort((a, b) => Number(b.isRated) - Number(a.isRated));
  }

  /** The large game. One that runs at full speed is played back at a pace that a room can follow. */
  viewAt(now: number): GameView | undefined {
    const table = this.#feature;
    if (!(table instanceof GameTable)) return undefined;
    const shots = table.isAtFullSpeed ? Math.floor((now - this.#shownAt) / PACE_MS) : undefined;
    return table.publicView(shots);
  }

  /** With nothing, goes back to choosing by itself. */
  pick(feature: Feature, now: number): void {
    this.#show(feature, now);
    this.#isPicked = feature !== undefined;
  }

  /** `tables` are the games that are on, and `round` is the latest. */
  tick(now: number, tables: readonly GameTable[], round: Round | undefined): void {
    for (const table of tables) this.#seenAt.set(table, now);
    if (this.#feature instanceof GameTable && !this.viewAt(now)!.outcome) {
      this.#seenAt.set(this.#feature, now);
    }
    for (const [table, seenAt] of this.#seenAt) {
      const keptMs = table === this.#feature ? RESULT_MS : SMALL_RESULT_MS;
      if (table.isOver && (!table.hasBegun || now - seenAt >= keptMs)) this.#seenAt.delete(table);
    }
    const roundNews = round ? `${round.number} ${round.isOver(now)}` : "";
    if (roundNews !== this.#roundNews) {
      const hasJustEnded = round?.isOver(now) && now - round.endsAt < PODIUM_MS;
      this.#show(hasJustEnded ? round : undefined, now);
      this.#roundNews = roundNews;
    }
    const [best] = tables.filter((table) => tierOf(table, now) > 0).sort((a, b) =>
      tierOf(b, now) - tierOf(a, now) || closeness(b) - closeness(a)
    );
    if (this.#shouldGiveWayTo(best, now)) this.#show(best, now);
  }

  #shouldGiveWayTo(best: GameTable | undefined, now: number): boolean {
    const shown = this.#feature;
    if (!shown) return true;
    if (shown instanceof Round) {
      return best !== undefined && !this.#isPicked && now - this.#shownAt >= PODIUM_MS;
    }
    if (this.viewAt(now)!.outcome) return !this.#seenAt.has(shown);
    if (this.#isPicked) return false;
    if (!best) return tierOf(shown, now) === 0;
    const lead = tierOf(best, now) - tierOf(shown, now);
    if (lead !== 0 || shown.isAtFullSpeed) return lead > 0;
    return now - this.#shownAt >= DWELL_MS && Math.max(...shown.hits) < ENDGAME_HITS &&
      closeness(best) >= closeness(shown) + MARGIN_HITS;
  }

  #show(feature: Feature, now: number): void {
    this.#feature = feature;
    this.#isPicked = false;
    this.#shownAt = now;
  }
}

/** How much a room wants to see a game, before its score is looked at. At 0 the way in is better. */
function tierOf(table: GameTable, now: number): number {
  if (table.isAtFullSpeed) return 1;
  if (table.isLive(now)) return table.isRated ? 4 : 3;
  return table.isRated ? 2 : 0;
}

/** Highest for a game that is both level and near its end. */
function closeness({ hits }: GameTable): number {
  return 2 * Math.min(...hits) - Math.max(...hits);
}
