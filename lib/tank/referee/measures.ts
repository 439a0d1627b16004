import type { Measure } from "../../tournament/standings.ts";
import { deathOf, type Scene } from "../rules/scene.ts";
import { TANK_REFUSALS } from "../rules/tally.ts";

/** By seat, what a line of results keeps of each tank's game. */
export function countsIn(scene: Scene): Record<string, number>[] {
  return scene.tallies!.map(({ refusals, ...deeds }, seat) => {
    const death = deathOf(scene, scene.tanks[seat]!);
    const counts = { ...deeds, ...refusals, ...death && { [death.cause]: 1 } };
    return Object.fromEntries(Object.entries(counts).filter(([, count]) => count));
  });
}

/** The mean in a game of the sum of these counts. */
function meanOf(...names: readonly string[]): Pick<Measure, "sample"> {
  return {
    sample: ({ counts }, seat) =>
      counts && [names.reduce((sum, name) => sum + (counts[seat]?.[name] ?? 0), 0), 1],
  };
}

function keyFor(refusal: string): string {
  return `mean_${refusal}`.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

export const MEASURES: readonly Measure[] = [
  { key: "meanPoints", title: "Mean points", sample: ({ scores }, seat) => [scores[seat]!, 1] },
  { key: "meanPiles", title: "Piles", ...meanOf("piles") },
  { key: "meanKills", title: "Kills", ...meanOf("kills") },
  {
    key: "meanRefusals",
    title: "Refusals",
    meaning: "the commands that the server refused. Like each count, it is the mean in a game",
    ...meanOf(...TANK_REFUSALS),
  },
  ...[
    { key: "meanShotsFired", title: "Shots", ...meanOf("shots") },
    { key: "meanHits", title: "Hits", ...meanOf("hits") },
    { key: "meanShotDead", title: "Deaths by shot", ...meanOf("shot") },
    { key: "meanDrowned", title: "Deaths by water", ...meanOf("drowned") },
    ...TANK_REFUSALS.map((refusal) => ({
      key: keyFor(refusal),
      title: refusal,
      ...meanOf(refusal),
    })),
  ].map((measure) => ({ ...measure, isDetail: true })),
];
