import { playGame } from "./game.ts";
import { type AnyFleet, type NewPlayer, withObserver } from "./player.ts";
import { optionsForGame, playSeries, type SeriesOptions, type Tally } from "./series.ts";
import { memoryTransports } from "../../net/transport.ts";

/**
 * Plays two players against each other in memory, and counts the results of the first.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { Fleet, play, type Player, untriedCells } from "../../mod.ts";
 *
 * const rowByRow = (ship: string) => (): Player => ({
 *   placeFleet: () => Fleet.of([ship]),
 *   chooseShot: (view) => untriedCells(view.shots)[0]!,
 * });
 * const tally = await play(rowByRow("tug A10 across"), rowByRow("tug A1 across"), { games: 3 });
 * assert.equal(tally.wins, 3);
 * ```
 */
export function play(
  newPlayer: NewPlayer<AnyFleet>,
  newOpponent: NewPlayer<AnyFleet>,
  options: SeriesOptions = {},
): Promise<Tally> {
  return playSeries(async (game, counter) => {
    const [near, far] = memoryTransports(["opponent", "player"]);
    const [player, opponent] = [newPlayer(near.peer), newOpponent(far.peer)];
    const [ours, theirs] = await Promise.allSettled([
      playGame(withObserver(player, counter), near, optionsForGame(options, "server", game)),
      playGame(opponent, far, { ...optionsForGame(options, "client", game), trace: undefined }),
    ]);
    if (ours.status === "rejected") throw ours.reason;
    if (theirs.status === "rejected") throw theirs.reason;
    return ours.value;
  }, options);
}
