import { listed, plural } from "../../common/text.ts";
import { labelOf, type Scene, winnersOf } from "./scene.ts";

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
  const winners = winnersOf(scene.tanks);
  if (winners.length === 0) return "Nobody played.";
  const names = listed(winners.map((seat) => labelOf(scene, seat)));
  const { points } = scene.tanks.find(({ seat }) => seat === winners[0])!;
  return `${names} ${winners.length > 1 ? "share the win" : "wins"} with ${
    plural(points, "point")
  }.`;
}
