const WIDTH = 720, HEIGHT = 360;
const LEFT = 56, RIGHT = 24, TOP = 20, BOTTOM = 48;
const COLOURS = ["#0b6bcb", "#7a7a7a", "#b3650b", "#2b8a3e"];
const FEWEST_SHOTS = 20, MOST_SHOTS = 100;

const x = (shots: number): number =>
  LEFT + (shots - FEWEST_SHOTS) / (MOST_SHOTS - FEWEST_SHOTS) * (WIDTH - LEFT - RIGHT);
const y = (share: number): number => TOP + (1 - share) * (HEIGHT - TOP - BOTTOM);

/** An SVG of the share of games finished within each number of shots, a line for each series. */
export function plotFinished(series: ReadonlyMap<string, readonly number[]>): string {
  const grid = [0, 25, 50, 75, 100].map((percent) =>
    `<path d="M${LEFT} ${y(percent / 100)}H${WIDTH - RIGHT}" stroke="#ddd"/>` +
    `<text x="${LEFT - 8}" y="${y(percent / 100) + 4}" text-anchor="end">${percent}%</text>`
  );
  const ticks = [20, 30, 40, 50, 60, 70, 80, 90, 100].map((shots) =>
    `<text x="${x(shots)}" y="${y(0) + 18}" text-anchor="middle">${shots}</text>`
  );
  const lines = [...series].map(([name, games], index) => {
    const points = Array.from({ length: MOST_SHOTS - FEWEST_SHOTS + 1 }, (_, step) => {
      const shots = FEWEST_SHOTS + step;
      const share = games.filter((taken) => taken <= shots).length / games.length;
      return `${x(shots).toFixed(1)},${y(share).toFixed(1)}`;
    });
    const colour = COLOURS[index % COLOURS.length];
    return `<polyline points="${
      points.join(" ")
    }" fill="none" stroke="${colour}" stroke-width="2"/>` +
      `<text x="${LEFT + 12}" y="${TOP + 20 + 18 * index}" fill="${colour}">— ${name}</text>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    ...grid,
    ...ticks,
    ...lines,
    `<text x="${WIDTH / 2}" y="${
      HEIGHT - 8
    }" text-anchor="middle">Games finished within this many shots (uniform layouts, first game)</text>`,
    "</svg>\n",
  ].join("\n");
}
