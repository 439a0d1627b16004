// What an entrant's games show it doing wrong, and what each fault costs in shots a game.
import { huntAndFollowUp } from "../../../lib/battleships/rules/hunting.ts";
import { type Cell, isOnEdge, neighbours, sameCell } from "../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../lib/battleships/rules/chart.ts";
import { Defender } from "../../../lib/battleships/rules/defender.ts";
import { randomLayout } from "../../../lib/battleships/rules/fleet.ts";
import type { Answer } from "../../../lib/battleships/rules/message.ts";
import { type Waste, wasteOf } from "../../../lib/battleships/rules/review.ts";
import { cellsOf, DOCKYARD, formatShip, type Ship } from "../../../lib/battleships/rules/ship.ts";
import { Random } from "../../../lib/common/random.ts";
import { type Mean, meanOf } from "../../../lib/common/statistics.ts";
import type { MatchShots, Trials } from "./rate.ts";

/** A cost below this is not worth an author's time. */
const LEAST_COST = 0.1;
/** A difference counts only at this many standard errors, since several are looked for. */
const SURE = 3;
const UNIFORM_SAMPLES = 2000;

export interface Advice {
  readonly id: "repeats" | "no-room" | "follow-up" | "placement";
  /** The shots a game that this adds to its own total, or takes off its opponent's. */
  readonly cost: number;
  readonly error: number;
  readonly text: string;
}

type Game = readonly Answer[];

export const played = (games: MatchShots | undefined): Game[] =>
  (games ?? []).filter((game) => !!game);

/** `usualShots` is what the learning attacker needs for a fleet that is placed uniformly. */
export function adviceFor({ shooting, hiding }: Trials, usualShots: Mean): Advice[] {
  const games = played(shooting.uniform);
  const wasted = (kind: Waste): Mean => meanOf(games.map((game) => countWasted(game, kind)));
  const advice = (id: Advice["id"], cost: Mean, text: string): Advice => (
    { id, cost: cost.value, error: cost.standardError || 0, text }
  );
  const leavesHits = games.some((game) => countStrays(game) > 0);
  const followUp = advice(
    "follow-up",
    meanOf(games.map((game) => leavesHits ? savedByFollowingUp(game) : 0)),
    "It fires elsewhere while a ship that it has hit is afloat. Fire beside a hit until it sinks.",
  );
  const placement = placementAdvice(hiding, usualShots);
  return [
    advice("repeats", wasted("repeat"), "It fires at cells that it has already shot."),
    advice("no-room", wasted("no-room"), "It fires into gaps that no ship still afloat could fit."),
    ...[followUp, placement].filter(({ cost, error }) => cost > SURE * error),
  ].filter(({ cost }) => cost >= LEAST_COST).sort((a, b) => b.cost - a.cost);
}

function countWhere(game: Game, isCounted: (chart: Chart, cell: Cell) => boolean): number {
  const chart = new Chart();
  return game.filter((answer) => {
    const counts = isCounted(chart, answer.cell);
    chart.add(answer);
    return counts;
  }).length;
}

function countWasted(game: Game, kind: Waste): number {
  return countWhere(game, (chart, cell) => wasteOf(chart, cell) === kind);
}

function countStrays(game: Game): number {
  return countWhere(
    game,
    (chart, cell) =>
      chart.marks.includes("hit") && !neighbours(cell).some((next) => chart.at(next) === "hit"),
  );
}

/** Plays the game again, hunting in the same order but finishing each ship at once. */
function savedByFollowingUp(game: Game): number {
  const order = game.map(({ cell }) => cell);
  const around = order.flatMap(neighbours).filter((cell) =>
    !order.some((it) => sameCell(it, cell))
  );
  const [defender, chart] = [new Defender(new Chart(game).wrecks), new Chart()];
  // Shots beside a hit go in random order, since the entrant's own order shows where the ship lay.
  const fair = new Random(game.length).shuffled([...order, ...around]);
  const useful = game.length - countWasted(game, "repeat") - countWasted(game, "no-room");
  for (let shots = 1;; shots++) {
    const cell = chart.marks.includes("hit")
      ? huntAndFollowUp(chart, fair)
      : order.find((cell) => !wasteOf(chart, cell));
    const answer = cell && defender.answer(cell);
    if (!answer || answer.type === "destroyed") return useful - shots;
    chart.add(answer);
  }
}

const share = <T>(items: readonly T[], has: (item: T) => boolean): number =>
  items.filter(has).length / items.length;

/** Figures of one fleet, each with what to say if it is lower and if higher than by chance. */
const TRAITS: [of: (ships: readonly Ship[]) => number, low: string, high: string][] = [
  [
    (ships) => share(ships.flatMap(cellsOf), isOnEdge),
    "It keeps its ships off the edge",
    "It favours the edge",
  ],
  [
    (ships) => share(ships, ({ direction }) => direction === "across"),
    "It lays most ships down",
    "It lays most ships across",
  ],
  [
    (ships) => share(ships.flatMap(cellsOf), ({ x }) => x < 5),
    "It favours the right",
    "It favours the left",
  ],
  [
    (ships) => share(ships.flatMap(cellsOf), ({ y }) => y < 5),
    "It favours the bottom",
    "It favours the top",
  ],
  [
    (ships) => share(ships, (ship) => ships.some((other) => other !== ship && touch(ship, other))),
    "It keeps its ships apart",
    "It puts its ships side by side",
  ],
  [(ships) => ships.length, "It leaves ships in the dockyard", ""],
];

function touch(a: Ship, b: Ship): boolean {
  return cellsOf(a).flatMap(neighbours).some((cell) => cellsOf(b).some((it) => sameCell(it, cell)));
}

/** Its fleets, from the games in which they were sunk whole. */
export function fleetsIn(games: MatchShots | undefined): Ship[][] {
  return played(games).filter((game) => game.at(-1)?.type === "destroyed")
    .map((game) => new Chart(game).wrecks);
}

/** The shots needed to sink a fleet. If it was still afloat at the end, the fewest possible. */
export function shotsToSink(game: Game): number {
  return game.length + Number(game.at(-1)?.type !== "destroyed");
}

function placementAdvice(hiding: Trials["hiding"], usualShots: Mean): Advice {
  const shots = meanOf(played(hiding.learning).map(shotsToSink));
  const habits = habitsIn(fleetsIn(hiding.learning));
  return {
    id: "placement",
    cost: usualShots.value - shots.value,
    error: Math.hypot(usualShots.standardError, shots.standardError),
    text: [...habits, "An opponent that learns sinks its fleets sooner than random ones."].join(
      " ",
    ),
  };
}

function habitsIn(fleets: readonly (readonly Ship[])[]): string[] {
  const distinct = new Set(fleets.map((ships) => ships.map(formatShip).sort().join())).size;
  if (distinct <= fleets.length / 2) {
    return [`It used only ${distinct === 1 ? "one layout" : `${distinct} layouts`}.`];
  }
  const random = new Random("uniform");
  const uniform = Array.from({ length: UNIFORM_SAMPLES }, () => randomLayout(random, DOCKYARD));
  return TRAITS.flatMap(([of, low, high]) => {
    const [own, usual] = [fleets, uniform].map((some) => meanOf(some.map(of))) as [Mean, Mean];
    const excess = own.value - usual.value;
    const isSure = Math.abs(excess) > SURE * Math.hypot(own.standardError, usual.standardError);
    return isSure ? `${excess < 0 ? low : high}.` : [];
  });
}
