/** A change of setting that might help. A command that has a flag for it puts that into words. */
export type Remedy =
  | "other-port"
  | "other-address"
  | "other-page-address"
  | "other-callback-port"
  | "keep-trying"
  | "count-from-one"
  | "count-from-zero"
  | "fair-play-at-both-ends"
  | "fallback-player"
  | "private-ports";

/** The job could not be done. The message is a sentence for the user, shown without a stack. */
export class Failure extends Error {
  readonly exitStatus: number = 1;

  constructor(message: string, readonly remedy?: Remedy) {
    super(message);
  }
}

/** A flag, a file or a typed line is wrong. */
export class InputError extends Failure {
  override readonly exitStatus: number = 2;
}

/** The user or the system asked the program to stop. */
export class Interrupted extends Failure {
  constructor(override readonly exitStatus: number = 130) {
    super("Interrupted.");
  }
}

/** A player has had enough, and leaves. Nothing has gone wrong. */
export class Finished extends Failure {
  override readonly exitStatus: number = 0;

  constructor() {
    super("You have finished.");
  }
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a failed system call, such as `ENOENT`. Any other error has none. */
export function systemCodeOf(error: unknown): string | undefined {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  return /^E[A-Z\d]+$/.test(code) ? code : undefined;
}

/** Why a system call failed, without the runtime's error number and call details. */
export function systemReason(error: unknown): string {
  const reason = messageOf(error).replace(/\s*\(os error -?\d+\).*$/s, "").replace(/\.$/, "");
  return reason.charAt(0).toLowerCase() + reason.slice(1);
}

/** Runs `parse`, giving back an {@link InputError} as a value so that the caller can ask again. */
export function attempt<T>(parse: () => T): T | InputError {
  try {
    return parse();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Gives undefined if `work` throws, for when the reason makes no difference. */
export function ignoringErrors<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
