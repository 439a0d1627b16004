export const MAX_NAME_LENGTH = 20;

/** Weakest first. */
export const LEVELS = ["ai:random", "ai:hunt", "ai:density", "ai"] as const;
export type Level = typeof LEVELS[number];

export const PROGRAM_OPPONENTS = [...LEVELS, "me", "anyone"] as const;
export type ProgramOpponent = typeof PROGRAM_OPPONENTS[number];

export const OPPONENT_LABELS: Record<ProgramOpponent, string> = {
  "ai:random": "Easy (ai:random)",
  "ai:hunt": "Medium (ai:hunt)",
  "ai:density": "Hard (ai:density)",
  "ai": "Strongest (ai)",
  "me": "Me",
  "anyone": "Other visitors, in my place",
};
