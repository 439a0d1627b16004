import type { JSX } from "preact";
import type { Table } from "../standings.ts";
import { Name } from "./name.tsx";

/** As many as fit a phone. */
const MOST_STEPS = 5;
const STEPS = [5, 10, 25, 50, 100, 200, 250, 500, 1000];

/** Only the marks are scaled to the screen, so the text keeps its size. */
export function RatingsPlot({ standings }: Table): JSX.Element | null {
  const ranked = standings.filter(({ rank }) => rank !== null);
  if (ranked.length === 0) return null;
  const from = Math.min(...ranked.map(({ eloLow }) => eloLow)) - 1;
  const to = Math.max(...ranked.map(({ eloHigh }) => eloHigh)) + 1;
  const step = STEPS.find((step) => (to - from) / step <= MOST_STEPS) ?? 2500;
  const first = Math.ceil(from / step);
  const ticks = Array.from(
    { length: Math.floor(to / step) - first + 1 },
    (_, n) => (first + n) * step,
  );
  // The margin leaves room for a label at either end.
  const x = (elo: number): string => `${(6 + 88 * (elo - from) / (to - from)).toFixed(1)}%`;
  const axis = (
    <svg class="axis" aria-hidden="true">
      {ticks.map((elo) => <text key={elo} x={x(elo)} y="17">{elo}</text>)}
    </svg>
  );
  return (
    <>
      <h2>Ratings</h2>
      <p>
        Elo with 95% intervals. Where two intervals overlap widely, more games could change the
        order.
      </p>
      <div class="plot">
        {axis}
        {ranked.map(({ name, elo, eloLow, eloHigh }) => (
          <>
            <div>
              <Name name={name} /> <strong>{elo}</strong>
            </div>
            <svg role="img" aria-label={`From ${eloLow} to ${eloHigh}`}>
              {ticks.map((tick) => <line key={tick} x1={x(tick)} x2={x(tick)} y2="100%" />)}
              <line class="interval" x1={x(eloLow)} x2={x(eloHigh)} y1="50%" y2="50%" />
              <circle cx={x(elo)} cy="50%" r="5" />
            </svg>
          </>
        ))}
        {axis}
      </div>
    </>
  );
}
