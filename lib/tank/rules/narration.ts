import { listed, plural } from "../../common/text.ts";
import { OBSTACLE_PENALTY } from "./rules.ts";
import {
  deathOf,
  labelOf,
  ownTank,
  type Scene,
  seatLabel,
  type TankState,
  winnersIn,
} from "./scene.ts";
import { narrateTally } from "./tally.ts";

/** How long a driver is told of a bump. */
const BUMP_NEWS_MS = 3000;

/** `2:05`. */
export function formatClock(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The time left where that is known, and otherwise the time played. */
export function narrateClock({ phase, now, durationMs }: Scene): string {
  if (phase === "lobby") return now < 0 ? `Starts in ${formatClock(-now)}` : "Waiting to start";
  if (phase === "over") return "Game over";
  return durationMs === undefined
    ? `${formatClock(now)} played`
    : `${formatClock(durationMs - now)} left`;
}

export function narrateWinners(scene: Scene): string {
  const winners = winnersIn(scene);
  if (winners.length === 0) return scene.tanks.length === 0 ? "Nobody played." : "Nobody wins.";
  const names = listed(winners.map((seat) => labelOf(scene, seat)));
  const { points } = scene.tanks.find(({ seat }) => seat === winners[0])!;
  const verb = winners.length > 1 ? "share the win" : "wins";
  const result = `${names} ${verb} with ${plural(points, "point")}.`;
  return scene.isEndInferred ? `The server fell silent. If that was the end, ${result}` : result;
}

export function narrateForfeits(scene: Scene): string[] {
  const { forfeits = [] } = scene;
  return forfeits.map(({ seat, reason }) => `${labelOf(scene, seat)} forfeited. ${reason}`);
}

/** How the viewer's tank was lost, if it was. A killer is named only where that is known. */
export function narrateDeath(scene: Scene): string | undefined {
  const tank = ownTank(scene);
  const { cause, killer } = (tank && deathOf(scene, tank)) ?? {};
  if (cause !== "shot") return cause && "You drowned.";
  return killer === undefined ? "Your tank was destroyed." : `${seatLabel(killer)} destroyed you.`;
}

/** That the viewer's tank has just driven into brick or stone, if it has. */
export function narrateBump({ phase, now, you, bumpedAt }: Scene): string | undefined {
  const at = you === undefined ? undefined : bumpedAt?.[you];
  if (phase !== "playing" || at === undefined || now - at >= BUMP_NEWS_MS) return undefined;
  return `You hit a wall and lost ${OBSTACLE_PENALTY} points.`;
}

/** What a tank did and how it ended, as far as either is known yet. It may be empty. */
export function narrateTank(scene: Scene, tank: TankState): string {
  const tally = scene.tallies?.[tank.seat];
  const { cause, killer } = deathOf(scene, tank) ?? {};
  return [
    tally && narrateTally(tally),
    cause === "drowned" && "Drowned.",
    killer !== undefined && `Destroyed by ${seatLabel(killer)}.`,
  ].filter(Boolean).join(" ");
}

/** A line for each tank, once a server's game is over. */
export function narrateTallies(scene: Scene): string[] {
  if (!scene.tallies) return [];
  return scene.tanks.map((tank) => `${seatLabel(tank.seat)}: ${narrateTank(scene, tank)}`);
}

/** What a screen says beside the map, most pressing first. */
export function newsOf(scene: Scene): string[] {
  const mishap = narrateDeath(scene) ?? narrateBump(scene);
  const results = scene.phase === "over"
    ? [narrateWinners(scene), ...narrateForfeits(scene)]
    : [scene.lastResult && `Last game: ${scene.lastResult}`];
  return [mishap, ...results].filter((line) => line !== undefined);
}
