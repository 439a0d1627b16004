// The rules once more, by brute force, to judge `Consistency` by. This file must import nothing.

const DOCKYARD = [
  ["tug", 2],
  ["tug", 2],
  ["submarine", 3],
  ["cruiser", 4],
  ["destroyer", 4],
  ["carrier", 5],
] as const;

type Cell = { x: number; y: number };
type Berth = ReturnType<typeof berthsIn>[number];

const nameOf = ({ x, y }: Cell) => `${x},${y}`;

/** Every way to lay each ship of the dockyard wholly on these cells. */
export function berthsIn(pond: Cell[]) {
  const names = pond.map(nameOf);
  return DOCKYARD.flatMap(([type, length], slot) =>
    pond.flatMap(({ x, y }) =>
      (["across", "down"] as const).map((direction) => {
        const cells = Array.from(
          { length },
          (_, n) => nameOf(direction === "across" ? { x: x + n, y } : { x, y: y + n }),
        );
        return { slot, ship: { type, x, y, direction }, cells };
      })
    )
  ).filter(({ cells }) => cells.every((cell) => names.includes(cell)));
}

/** Every selection from the dockyard that has a Tug, in every layout on these cells. */
export function fleetsIn(pond: Cell[]) {
  let fleets: Berth[][] = [[]];
  for (const berth of berthsIn(pond)) {
    const clashes = ({ slot, cells }: Berth) =>
      slot === berth.slot || cells.some((cell) => berth.cells.includes(cell));
    const roomy = fleets.filter((fleet) => !fleet.some(clashes));
    fleets = fleets.concat(roomy.map((fleet) => [...fleet, berth]));
  }
  return fleets.filter((fleet) => fleet.some(({ ship }) => ship.type === "tug"));
}

/** What the owner of this fleet must say to a shot, after the earlier ones. */
export function trueAnswer(fleet: Berth[], earlier: Cell[], cell: Cell) {
  const shots = earlier.map(nameOf);
  if (shots.includes(nameOf(cell))) return { type: "repeat", cell } as const;
  shots.push(nameOf(cell));
  const struck = fleet.find(({ cells }) => cells.includes(nameOf(cell)));
  if (!struck) return { type: "miss", cell } as const;
  const afloat = fleet.filter(({ cells }) => !cells.every((part) => shots.includes(part)));
  if (afloat.includes(struck)) return { type: "hit", cell } as const;
  return { type: afloat.length > 0 ? "sunk" : "destroyed", cell, ship: struck.ship } as const;
}
