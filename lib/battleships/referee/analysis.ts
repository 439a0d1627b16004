import type { Analysis, HeatMap, PlayerAnalysis } from "../../tournament/analysis.ts";
import type { GameResult } from "../../tournament/game_result.ts";
import { GameSample } from "../../tournament/game_sample.ts";
import { intervalKeys, type Measure } from "../../tournament/standings.ts";
import { CELLS } from "../rules/cell.ts";
import { AT, byteArrays, ShotCounts } from "./shot_counts.ts";
import { SkillMargins } from "./skill_margins.ts";
import { type Attack, fitSkills } from "./skills.ts";

/** For each player, to see how much its games vary. More would cost memory and add little. */
const GAMES_SAMPLED = 128;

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
    hasInterval: true,
    meaning: "how fast it hits the same fleets as others do: the median is 100, and more is better",
  },
  {
    key: "hiding",
    title: "Hiding",
    hasInterval: true,
    meaning: "how long its fleet lasts against the same shooters, on the same scale",
  },
];

/** Where every shot of a tournament fell, and what that says of each player. */
export class ShotAnalysis implements Analysis {
  /** By shooter and then target, so that a player's games can be left out afterwards. */
  readonly #counts: ShotCounts[][] = [];
  readonly #samples: GameSample[] = [];
  readonly #bytes = byteArrays();

  add(result: GameResult): void {
    const { players, moves } = result;
    const [first, second] = [players[0]!, players[1]!];
    ShotCounts.addGame(moves, [this.#countsOf(first, second), this.#countsOf(second, first)]);
    if (moves === "") return;
    players.forEach((player, seat) => {
      this.#samples[player] ??= new GameSample(GAMES_SAMPLED, GAMES_SAMPLED);
      this.#samples[player].add(result, players[1 - seat]!);
    });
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
    const fit = fitSkills(players.length, attacks);
    const margins = new SkillMargins(fit, attacks);
    const places = new Map(players.map((player, n) => [player, n]));
    return players.map((player, n) => {
      const sample = this.#sampleOf(player, places);
      const shooting = margins.shooting({
        totals: made.get(n) ?? [],
        sample: sample.filter(({ shooter }) => shooter === n),
      });
      const hiding = margins.hiding(n, {
        totals: suffered.get(n) ?? [],
        sample: sample.filter(({ target }) => target === n),
      });
      return {
        figures: {
          ...withInterval("shooting", fit.shooting[n]!, shooting),
          ...withInterval("hiding", fit.hiding[n]!, hiding),
        },
        heatMaps: [
          ...heatMapsOf("Where it fires", made.get(n), AT.firedAt),
          ...heatMapsOf("Where its ships were found", suffered.get(n), AT.hitAt),
        ],
      };
    });
  }

  /** Both sides' shots in each sampled game. `places` renumbers the players whose games count. */
  #sampleOf(player: number, places: ReadonlyMap<number, number>): Attack[] {
    const bytes = byteArrays();
    return (this.#samples[player]?.games([]) ?? []).flatMap(({ players, moves }) => {
      const seats = players.flatMap((seated) => places.get(seated) ?? []);
      if (seats.length < 2) return [];
      const sides = [
        new ShotCounts(bytes.next().value),
        new ShotCounts(bytes.next().value),
      ] as const;
      ShotCounts.addGame(moves, sides);
      return sides.map(({ counts }, seat) => (
        { shooter: seats[seat]!, target: seats[1 - seat]!, counts, games: 1 }
      ));
    });
  }

  #countsOf(shooter: number, target: number): ShotCounts {
    this.#counts[shooter] ??= [];
    this.#counts[shooter][target] ??= new ShotCounts(this.#bytes.next().value);
    return this.#counts[shooter][target];
  }
}

/** `margin` is a share of the figure. */
function withInterval(
  key: string,
  figure: number | null,
  margin: number | undefined,
): PlayerAnalysis["figures"] {
  const [low, high] = intervalKeys(key);
  const bound = (side: number): number | null =>
    figure === null || margin === undefined
      ? null
      : Math.max(0, Math.round(10 * figure * (1 + side * margin)) / 10);
  return { [key]: figure, [low]: bound(-1), [high]: bound(1) };
}

/** One map, or none if there were no shots. */
function heatMapsOf(
  title: string,
  attacks: readonly Attack[] | undefined,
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
