import { Defender } from "../../lib/battleships/rules/defender.ts";
import type { Ship } from "../../lib/battleships/rules/ship.ts";
import { advance, type GameView, NEW_GAME } from "../../lib/battleships/rules/view.ts";
import type { Player } from "../../lib/battleships/engine/player.ts";

export interface SoloOptions {
  /** The game is lost, with nothing revealed, if the fleet is not sunk within this many shots. */
  readonly limit?: number;
  readonly onMove?: (milliseconds: number) => void;
}

/** Has a player fire at ships that do not fire back, and gives the shots that it took. */
export async function shotsToSink(
  player: Player,
  ships: readonly Ship[],
  { limit = Infinity, onMove }: SoloOptions = {},
): Promise<number> {
  const defender = new Defender(ships);
  const { signal } = new AbortController();
  let view: GameView = { ...NEW_GAME, phase: "your-turn" };
  while (view.phase !== "over" && view.shots.length < limit) {
    const started = performance.now();
    const cell = await player.chooseShot(view, signal);
    onMove?.(performance.now() - started);
    view = advance(view, { type: "shot", by: "you", answer: defender.answer(cell) });
  }
  const end = { type: "end", outcome: { result: view.phase === "over" ? "win" : "loss" } } as const;
  player.observe?.(end, advance(view, end));
  return view.shots.length;
}
