import * as v from "valibot";

const FORFEIT = v.object({
  /** A place in the game's `players`. */
  seat: v.pipe(v.number(), v.integer(), v.minValue(0)),
  reason: v.string(),
  /** Whether it was for an answer that no fixed fleet could have given. */
  isLie: v.optional(v.boolean()),
  frames: v.optional(v.array(v.string())),
  output: v.optional(v.array(v.string())),
});

/** An unrated game of one program against an auditor. */
const AUDIT_GAME = v.object({
  player: v.number(),
  /** The auditor's own moves. */
  moves: v.string(),
  /** Present if the program contradicted itself: the evidence. */
  lie: v.optional(v.string()),
});

export const GAME_RESULT = v.object({
  game: v.pipe(v.number(), v.integer(), v.minValue(1)),
  /** Indexes of entrants, by seat. In a game of turns, the first moves first. */
  players: v.array(v.number()),
  /** By seat. The highest wins. */
  scores: v.array(v.pipe(v.number(), v.finite())),
  /** The winner's shots, in a duel that was played out. */
  shots: v.optional(v.pipe(v.number(), v.finite())),
  /** The loser's hits, in such a game. */
  loserHits: v.optional(v.number()),
  /** By seat, what else its game counts. A count that is left out is 0. */
  counts: v.optional(v.array(v.record(v.string(), v.pipe(v.number(), v.finite())))),
  forfeits: v.optional(v.array(FORFEIT)),
  /** Why the game could not be played, if so. It is then nobody's loss. */
  void: v.optional(v.string()),
  moves: v.string(),
  /** The audits played just before it. They share its line, so no shard or resume splits them. */
  audits: v.optional(v.array(AUDIT_GAME)),
  /** The map, in a game that has one. It is checked only when the game is replayed. */
  setup: v.optional(v.unknown()),
});

export type ResultForfeit = v.InferOutput<typeof FORFEIT>;
export type AuditGame = v.InferOutput<typeof AUDIT_GAME>;
export type GameResult = v.InferOutput<typeof GAME_RESULT>;
