/** The chance of calling one of two equals stronger, and of missing a real difference. */
const FALSE_ALARM = 0.05;
const MISS = 0.05;

const ACCEPT = Math.log((1 - MISS) / (FALSE_ALARM / 2));
const REJECT = Math.log(MISS / (1 - FALSE_ALARM / 2));

/**
 * Two sequential probability ratio tests: is the first entrant stronger by `elo`, and is the
 * second? Undefined while the score leaves that open.
 */
export function sprtVerdict(
  wins: number,
  losses: number,
  elo: number,
): "first" | "second" | "level" | undefined {
  const chance = 1 / (1 + 10 ** (-elo / 400));
  const evidence = (won: number, lost: number): number =>
    won * Math.log(2 * chance) + lost * Math.log(2 * (1 - chance));
  const [first, second] = [evidence(wins, losses), evidence(losses, wins)];
  if (first >= ACCEPT) return "first";
  if (second >= ACCEPT) return "second";
  return first <= REJECT && second <= REJECT ? "level" : undefined;
}
