// A player of your own, served on the port given (3333 if none):
//   deno run -A examples/own_player.ts
import { type Cell, Fleet, type Player, serve, untriedCells } from "../lib/mod.ts";

const distance = (a: Cell, b: Cell): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** Fires as close as it can to its latest hit, or to the centre before it has one. */
const player: Player = {
  placeFleet: () => Fleet.random(),
  chooseShot({ shots }) {
    const focus = shots.findLast(({ type }) => type === "hit")?.cell ?? { x: 4, y: 4 };
    return untriedCells(shots).sort((a, b) => distance(a, focus) - distance(b, focus))[0]!;
  },
};

const tally = await serve(() => player, {
  host: "127.0.0.1",
  port: Number(Deno.args[0] ?? 3333),
  onListen: ([address]) => console.log(`battleships join ${address!.host}:${address!.port}`),
});
console.log(tally.wins > 0 ? "I won." : "I did not win.");
