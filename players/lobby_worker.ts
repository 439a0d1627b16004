// The thread in which the lobby's AIs think, so that they never hold up its pages.
import type { Player } from "../lib/battleships/engine/player.ts";
import { advance, type GameEvent, type GameView, NEW_GAME } from "../lib/battleships/rules/view.ts";
import { Random } from "../lib/common/random.ts";
import { serveCalls } from "../lib/common/remote.ts";
import { everyBot } from "./battleships/bots.ts";
import { hintFor, reviewOf } from "./battleships/hint.ts";

const NEVER_ABORTED = new AbortController().signal;

let bots: ReturnType<typeof everyBot>;
const games = new Map<number, { readonly player: Player; view: GameView }>();

/** Tells a game's player what has happened since it was last asked for a move. */
function tell(id: number, events: readonly GameEvent[]): { player: Player; view: GameView } {
  const game = games.get(id)!;
  for (const event of events) {
    game.view = advance(game.view, event);
    game.player.observe?.(event, game.view);
  }
  return game;
}

const CALLS = {
  start(seed: number | undefined): void {
    bots = everyBot(new Random(seed));
  },
  beginGame(id: number, level: string, opponent: string): void {
    games.set(id, { player: bots.get(level)!.newPlayer(opponent), view: NEW_GAME });
  },
  placeFleet: async (id: number) => (await games.get(id)!.player.placeFleet(NEVER_ABORTED)).ships,
  chooseShot(id: number, events: readonly GameEvent[]) {
    const { player, view } = tell(id, events);
    return player.chooseShot(view, NEVER_ABORTED);
  },
  endGame(id: number, events: readonly GameEvent[]): void {
    tell(id, events);
    games.delete(id);
  },
  advise: (view: GameView) => ({ hint: hintFor(view), review: reviewOf(view) }),
};

export type LobbyCalls = typeof CALLS;

serveCalls(CALLS);
