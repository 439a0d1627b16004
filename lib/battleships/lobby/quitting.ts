/** Why a side gave up a game, as others are told it and the log has it, and as that side is told. */
export const QUITTING = {
  left: ["They left the game.", "You left the game."],
  late: ["Their time ran out.", "Your time ran out."],
  away: ["They did not come back.", "You were away until your time ran out."],
  removed: ["The host removed them.", "The host removed you."],
  closed: ["The lobby closed.", "The lobby closed."],
  noShow: [
    "Their program closed its connection before it had moved.",
    "It closed its connection before it had moved.",
  ],
} as const;

export type QuitReason = keyof typeof QUITTING;
