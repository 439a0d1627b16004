import { plural } from "../../common/text.ts";
import { type Cell, CELLS, formatCell, indexOf } from "./cell.ts";
import { Chart } from "./chart.ts";
import { type Answer, isHit } from "./message.ts";
import type { Names } from "./narration.ts";
import { placementsThrough, remainingTypes } from "./ship.ts";
import type { Side } from "./side.ts";
import { type GameView, hasOpponentLeft, historyOf } from "./view.ts";

/** `repeat`: that cell had been shot. `no-room`: no ship afloat could have lain there. */
export type Waste = "repeat" | "no-room";

/** One shot, judged by what the player knew when it fired. */
export interface ShotReview {
  readonly chance: number;
  readonly best: Cell;
  readonly bestChance: number;
  readonly waste?: Waste;
}

/** Each side's shots, oldest first. */
export type Review = Readonly<Record<Side, readonly ShotReview[]>>;

/** By cell index, the chance of a ship. */
export type Estimator = (chart: Chart) => readonly number[];

export function wasteOf(chart: Chart, cell: Cell): Waste | undefined {
  if (chart.at(cell) !== "unknown") return "repeat";
  const hasRoom = remainingTypes(chart.wrecks).some((type) =>
    placementsThrough(type, indexOf(cell)).some(({ cells }) => chart.couldFloat(cells))
  );
  return hasRoom ? undefined : "no-room";
}

export function reviewGame({ shots, opponentShots }: GameView, estimate: Estimator): Review {
  return { you: reviewShots(shots, estimate), opponent: reviewShots(opponentShots, estimate) };
}

function reviewShots(answers: readonly Answer[], estimate: Estimator): ShotReview[] {
  const chart = new Chart();
  return answers.map((answer) => {
    const chances = estimate(chart);
    const bestChance = Math.max(...chances);
    const waste = wasteOf(chart, answer.cell);
    chart.add(answer);
    const best = CELLS[chances.indexOf(bestChance)]!;
    return { chance: chances[indexOf(answer.cell)]!, best, bestChance, ...waste && { waste } };
  });
}

/** Our lead in hits, split into what the chances of the shots led one to expect, and the rest. */
export function splitLead(view: GameView, review: Review): { aim: number; luck: number } {
  const expected = (side: Side): number =>
    review[side].reduce((sum, { chance }) => sum + chance, 0);
  const aim = expected("you") - expected("opponent");
  return { aim, luck: leadIn(view) - aim };
}

function leadIn({ shots, opponentShots }: GameView): number {
  return shots.filter(isHit).length - opponentShots.filter(isHit).length;
}

const percent = (chance: number): string => `${Math.round(100 * chance)}%`;

/** `12% chance; best was E5, 31%.` */
export function narrateShotReview({ chance, best, bestChance, waste }: ShotReview): string {
  const better = `${formatCell(best)} had ${percent(bestChance)}`;
  if (waste) {
    return `Wasted: ${waste === "repeat" ? "shot before" : "no ship could fit"}; ${better}.`;
  }
  const isBest = percent(chance) === percent(bestChance);
  return `${percent(chance)} chance${isBest ? ", the best" : `; ${better}`}.`;
}

/**
 * The wasted shots, and how much of the result was luck. After a forfeit or a broken rule the
 * answers may have been false, so nothing is put down to luck.
 */
export function narrateReview(view: GameView, review: Review, names?: Names): string {
  const { you, opponent } = names ?? { you: "You", opponent: "they" };
  const wasted = (side: Side): number => review[side].filter(({ waste }) => waste).length;
  const lead = leadIn(view);
  const { aim, luck } = splitLead(view, review);
  const signed = (hits: number): string =>
    `${hits < -0.05 ? "-" : "+"}${Math.abs(hits).toFixed(1)}`;
  const standing = lead === 0
    ? "level on hits"
    : `${plural(Math.abs(lead), "hit")} ${lead > 0 ? "ahead" : "behind"}`;
  const isInDoubt = view.outcome?.error !== undefined && !hasOpponentLeft(view.outcome);
  const split = isInDoubt ? "" : `: ${signed(aim)} from aim and ${signed(luck)} from luck`;
  return `${you} ended ${standing}${split}. ` +
    `${you} wasted ${plural(wasted("you"), "shot")}, and ${opponent} ${wasted("opponent")}.`;
}

/** Every shot of both sides, in the order in which they were fired. */
export function reviewedHistory(
  view: GameView,
  review: Review | undefined,
): { by: Side; answer: Answer; verdict: ShotReview | undefined }[] {
  return historyOf(view).map(({ by, answer }, turn) => (
    { by, answer, verdict: review?.[by][Math.floor(turn / 2)] }
  ));
}
