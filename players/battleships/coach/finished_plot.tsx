import type { JSX } from "preact";

const WIDTH = 720, HEIGHT = 360;
const LEFT = 56, RIGHT = 24, TOP = 20, BOTTOM = 48;
const COLOURS = ["#0b6bcb", "#6b6b6b", "#a3590a", "#227033", "#9c36b5"];
const FEWEST_SHOTS = 20, MOST_SHOTS = 100;
const SHOTS = Array.from({ length: MOST_SHOTS - FEWEST_SHOTS + 1 }, (_, n) => FEWEST_SHOTS + n);
const TITLE = "Games finished within this many shots, on uniform layouts";

const x = (shots: number): number =>
  LEFT + (shots - FEWEST_SHOTS) / (MOST_SHOTS - FEWEST_SHOTS) * (WIDTH - LEFT - RIGHT);
const y = (share: number): number => TOP + (1 - share) * (HEIGHT - TOP - BOTTOM);

/** A line for each player, from the shots of each of its games. */
export function finishedPlot(series: readonly [string, readonly number[]][]): JSX.Element {
  const pointsOf = (games: readonly number[]): string =>
    SHOTS.map((shots) => {
      const share = games.filter((taken) => taken <= shots).length / games.length;
      return `${x(shots).toFixed(1)},${y(share).toFixed(1)}`;
    }).join(" ");
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      font-family="sans-serif"
      font-size="13"
      role="img"
      aria-label={TITLE}
    >
      <rect width={WIDTH} height={HEIGHT} fill="#fff" />
      {[0, 25, 50, 75, 100].map((percent) => (
        <g key={percent}>
          <path d={`M${LEFT} ${y(percent / 100)}H${WIDTH - RIGHT}`} stroke="#ddd" />
          <text x={LEFT - 8} y={y(percent / 100) + 4} text-anchor="end">{percent}%</text>
        </g>
      ))}
      {SHOTS.filter((shots) => shots % 10 === 0).map((shots) => (
        <text key={shots} x={x(shots)} y={y(0) + 18} text-anchor="middle">{shots}</text>
      ))}
      {series.map(([name, games], index) => (
        <g key={index}>
          <polyline points={pointsOf(games)} fill="none" stroke={COLOURS[index]} stroke-width="2" />
          <text x={LEFT + 12} y={TOP + 20 + 18 * index} fill={COLOURS[index]}>— {name}</text>
        </g>
      ))}
      <text x={WIDTH / 2} y={HEIGHT - 8} text-anchor="middle">{TITLE}</text>
    </svg>
  );
}
