/** One of the two ends of a game, as seen from ours. */
export type Side = "you" | "opponent";

export function otherSide(side: Side): Side {
  return side === "you" ? "opponent" : "you";
}
