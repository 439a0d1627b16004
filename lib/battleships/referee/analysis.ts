import type { Analysis, HeatMap, PlayerAnalysis } from "../../tournament/analysis.ts";
import type { GameResult } from "../../tournament/game_result.ts";
import type { Measure } from "../../tournament/standings.ts";
import { CELLS } from "../rules/cell.ts";
import { AT, byteArrays, ShotCounts } from "./shot_counts.ts";
import { type Attack, skillsOf } from "./skills.ts";

export const MEASURES: readonly Measure[] = [
  {
    key: "meanShots",
    title: "Mean shots",
    isForExportOnly: true,
    sample: ({ scores, shots }, seat) => scores[seat] === 1 && shots ? [shots, 1] : undefined,
  },
  {
    key: "shooting",
    title: "Shooting",
    meaning: "how fast it hits the same fleets as others do: the median is 100, and more is better",
  },
  {
    key: "hiding",
    title: "Hiding",
    meaning: "how long its fleet lasts against the same shooters, on the same scale",
  },
];

/** Where every shot of a tournament fell, and what that says of each player. */
export class ShotAnalysis implements Analysis {
  /** By shooter and then target, so that a player's games can be left out afterwards. */
  readonly #counts: ShotCounts[][] = [];
  readonly #bytes = byteArrays();

  add({ players, moves }: GameResult): void {
    const [first, second] = [players[0]!, players[1]!];
    ShotCounts.addGame(moves, [this.#countsOf(first, second), this.#countsOf(second, first)]);
  }

  findings(players: readonly number[]): PlayerAnalysis[] {
    const attacks = players.flatMap((player, shooter) =>
      players.flatMap((rival, target) => {
        const shots = this.#counts[player]?.[rival];
        return shots?.hasShots
          ? [{ shooter, target, counts: shots.counts, games: shots.games }]
          : [];
      })
    );
    const made = Map.groupBy(attacks, ({ shooter }) => shooter);
    const suffered = Map.groupBy(attacks, ({ target }) => target);
    return skillsOf(players.length, attacks).map((skills, n) => ({
      figures: { ...skills },
      heatMaps: [
        ...heatMapsOf("Where it fires", made.get(n), AT.firedAt),
        ...heatMapsOf("Where its ships were found", suffered.get(n), AT.hitAt),
      ],
    }));
  }

  #countsOf(shooter: number, target: number): ShotCounts {
    this.#counts[shooter] ??= [];
    this.#counts[shooter][target] ??= new ShotCounts(this.#bytes.next().value);
    return this.#counts[shooter][target];
  }
}

/** One map, or none if there were no shots. */
function heatMapsOf(
  title: string,
  attacks: readonly (Attack & { games: number })[] | undefined,
  at: number,
): HeatMap[] {
  if (!attacks) return [];
  const totals = CELLS.map(() => 0);
  let games = 0;
  for (const attack of attacks) {
    games += attack.games;
    for (let cell = 0; cell < totals.length; cell++) totals[cell]! += attack.counts[at + cell]!;
  }
  return [{ title, percents: totals.map((total) => Math.round(100 * total / games)) }];
}
