import { type Mean, meanOf } from "../../../lib/common/statistics.ts";
import { plural, printable } from "../../../lib/common/text.ts";
import { alignedRows } from "../../../lib/terminal/table.ts";
import { type Advice, adviceFor, played, shotsToSink } from "./advice.ts";
import { ATTACKERS, type MatchShots, type Trials } from "./rate.ts";

/** Shots a game. `error` is the standard error, and 0 if there was only one game. */
export interface Figure {
  readonly mean: number;
  readonly error: number;
}

type Figures = Readonly<Record<string, Figure>>;

interface Scores {
  readonly name: string;
  readonly shooting: Figures;
  readonly hiding: Figures;
}

interface EntrantRating extends Scores {
  readonly advice: readonly Advice[];
  /** The games that it broke off, which count for nothing, and why the first was. */
  readonly brokenOff: { readonly games: number; readonly reason?: string };
  /** Games that it won before its fleet was sunk. With any, the hiding figure is a lower bound. */
  readonly outlasted: number;
}

/** A rating as JSON has it. The first entrant's figures are at the top level. */
export interface RatingReport extends EntrantRating {
  readonly seed: number;
  readonly games: number;
  readonly second?: EntrantRating;
  /** The first entrant's shots less the second's, game by game. */
  readonly difference?: Omit<Scores, "name">;
  readonly references: readonly Omit<Scores, "hiding">[];
  /** What each attacker needs to sink a fleet that is placed uniformly. */
  readonly uniformHiding: Figures;
}

const rounded = (value: number): number => Math.round(100 * value) / 100 || 0;
const figureOf = (mean: Mean): Figure => (
  { mean: rounded(mean.value), error: rounded(mean.standardError) }
);
const shotsIn = (games: MatchShots | undefined): Mean => meanOf(played(games).map(shotsToSink));

function figuresOf(
  matches: Readonly<Record<string, MatchShots>>,
  measure: (games: MatchShots, key: string) => Mean = shotsIn,
): Figures {
  return Object.fromEntries(
    Object.entries(matches).map(([key, games]) => [key, figureOf(measure(games, key))]),
  );
}

/** `references` begins with `ai`, and includes each attacker. */
export function ratingOf(
  [first, second]: readonly Trials[],
  references: readonly Trials[],
  { seed, games }: { seed: number; games: number },
): RatingReport {
  const usualShots = shotsIn(references[0]!.shooting.uniform);
  const rate = (trials: Trials): EntrantRating => ({
    name: trials.name,
    shooting: figuresOf(trials.shooting),
    hiding: figuresOf(trials.hiding),
    advice: adviceFor(trials, usualShots)
      .map((advice) => ({ ...advice, cost: rounded(advice.cost), error: rounded(advice.error) })),
    brokenOff: { games: trials.faults.length, reason: trials.faults[0] },
    outlasted: Object.values(trials.hiding).flatMap(played)
      .filter((game) => game.at(-1)?.type !== "destroyed").length,
  });
  const paired = (skill: "shooting" | "hiding"): Figures =>
    figuresOf(first![skill], (games, key) =>
      meanOf(games.flatMap((game, n) => {
        const other = second![skill][key]![n];
        return game && other ? shotsToSink(game) - shotsToSink(other) : [];
      })));
  return {
    ...rate(first!),
    seed,
    games,
    ...second &&
      {
        second: rate(second),
        difference: { shooting: paired("shooting"), hiding: paired("hiding") },
      },
    references: references.map(({ name, shooting }) => ({ name, shooting: figuresOf(shooting) })),
    uniformHiding: figuresOf(Object.fromEntries(
      Object.entries(ATTACKERS).map(([key, level]) => [
        key,
        references.find(({ name }) => name === level)?.shooting.uniform ?? [],
      ]),
    )),
  };
}

export interface Section {
  readonly title: string;
  /** A table, with its headings first. */
  readonly rows: readonly (readonly string[])[];
  /** How to read the table. */
  readonly legend?: readonly string[];
  readonly notes: readonly string[];
}

const HEADINGS: Record<string, string> = { density: "ai:density", learning: "ai, learning" };

const LAYOUT_NOTES = [
  "Each column is a way for the opponent to place its ships.",
  "  Uniform: anywhere, with every legal layout as likely as any other.",
  "  Apart: no two ships lie side by side.",
  "  Rim: every ship lies along the edge of the board.",
  "  Corners: both Tugs are in corners.",
];
const HIDING_NOTES = [
  "ai:density treats every fleet alike. ai learns a bot's habits from game to game.",
  '"Uniform layouts" is what a bot gets by placing its ships at random.',
];

/** The rating in words, for the terminal and the page alike. */
export function sectionsOf(rating: RatingReport): Section[] {
  const { second, difference, references, games } = rating;
  const entrants = second ? [rating, second] : [rating];
  const table = (skill: "shooting" | "hiding", others: readonly Partial<Scores>[]): string[][] => {
    const keys = Object.keys(rating[skill]);
    const row = (scores: Partial<Scores>): string[] => [
      printable(scores.name!),
      ...keys.map((key) => formatFigure(scores[skill]![key]!)),
    ];
    const compared = difference ? [{ name: "Difference", ...difference }] : [];
    const headings = keys.map((key) => HEADINGS[key] ?? key[0]!.toUpperCase() + key.slice(1));
    return [["Player", ...headings], ...[...entrants, ...compared, ...others].map(row)];
  };
  return [
    {
      title: `Shooting: shots to sink a fleet, over ${
        plural(games, "game")
      } each. Fewer is better.`,
      rows: table("shooting", references),
      legend: LAYOUT_NOTES,
      notes: second ? [verdictOn(difference!.shooting.uniform!, rating.name, second.name)] : [],
    },
    {
      title: "Hiding: shots that each attacker needs to sink it. More is better.",
      rows: table("hiding", [{ name: "Uniform layouts", hiding: rating.uniformHiding }]),
      legend: HIDING_NOTES,
      notes: entrants.filter(({ outlasted }) => outlasted > 0).map(({ name, outlasted }) =>
        `${printable(name)} won ${plural(outlasted, "game")} before it was sunk, so its true ` +
        "figures are a little higher."
      ),
    },
    ...entrants.map(({ name, advice, brokenOff }) => ({
      title: `Advice for ${printable(name)}`,
      rows: [],
      notes: [
        ...advice.map(({ text, cost, error }) =>
          `Costs ${formatFigure({ mean: cost, error })} shots a game: ${text}`
        ),
        ...advice.length === 0 ? ["These games show none of the faults that are looked for."] : [],
        ...brokenOff.games > 0
          ? [`It broke off ${plural(brokenOff.games, "game")}. ${printable(brokenOff.reason!)}`]
          : [],
      ],
    })),
  ];
}

function formatFigure({ mean, error }: Figure): string {
  return `${mean.toFixed(1)} ± ${error.toFixed(1)}`;
}

function verdictOn({ mean, error }: Figure, first: string, second: string): string {
  return Math.abs(mean) <= 2 * error || error === 0
    ? "On uniform layouts, these games cannot tell the two apart."
    : `On uniform layouts, ${printable(mean < 0 ? first : second)} shoots better.`;
}

export function ratingText(rating: RatingReport): string {
  const sections = sectionsOf(rating).map(({ title, rows, legend = [], notes }) =>
    [
      title,
      ...rows.length > 0 ? alignedRows(rows, (column) => column > 0) : [],
      ...legend,
      ...notes,
    ].join(
      "\n",
    )
  );
  return [...sections, `After ± is the standard error. The seed was ${rating.seed}.`].join("\n\n");
}
