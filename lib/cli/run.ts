/** One run of the program, as each command sees it. */
export interface Run {
  /** Aborts when the program must stop, as on Ctrl-C. */
  readonly signal: AbortSignal;
  readonly stop: (reason: unknown) => void;
  /** A command that has already said what went wrong sets this instead of throwing. */
  exitStatus: number;
}
