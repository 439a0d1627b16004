import { listed, plural } from "../../common/text.ts";
import { sameCell } from "./grid.ts";
import { isAlive, labelOf, ownTank, type Scene, seatLabel, winnersIn } from "./scene.ts";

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
  if (!tank || isAlive(tank)) return undefined;
  if (scene.water.some((cell) => sameCell(cell, tank))) return "You drowned.";
  const kill = scene.kills?.find(({ victim }) => victim === tank.seat);
  return kill ? `${seatLabel(kill.killer)} destroyed you.` : "Your tank was destroyed.";
}

/** What a screen says beside the map, most pressing first. */
export function newsOf(scene: Scene): string[] {
  const death = narrateDeath(scene);
  const results = scene.phase === "over"
    ? [narrateWinners(scene), ...narrateForfeits(scene)]
    : [scene.lastResult && `Last game: ${scene.lastResult}`];
  return [death, ...results].filter((line) => line !== undefined);
}
