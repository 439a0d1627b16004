import { Failure } from "../common/errors.ts";
import { NoShow } from "../programs/evidence.ts";
import type { Role } from "../programs/launch.ts";
import type { Case, Finding } from "./findings.ts";

export type JudgedCase = Case & Finding & { readonly id: string };

/** Why a check could not be finished. */
export interface Obstacle {
  readonly message: string;
  readonly output: readonly string[];
}

/** The check of one program in one role, as plain data. */
export interface CheckResult {
  readonly role: Role;
  readonly seed: number;
  readonly games: number;
  /** The cases asked for, and any other that failed on the way to them. */
  readonly cases: readonly JudgedCase[];
  readonly obstacle?: Obstacle;
}

/** `framing`, for `framing.length`. */
export function groupOf({ id }: { id: string }): string {
  return id.split(".")[0]!;
}

export function failuresIn({ cases }: CheckResult): JudgedCase[] {
  return cases.filter(({ verdict }) => verdict === "fail");
}

/** The marks for each group of cases. */
export type Weights = Readonly<Record<string, number>>;

/** Throws the error again unless it is the program's doing or the user's. */
export function obstacleFrom(error: unknown): Obstacle {
  if (!(error instanceof Failure)) throw error;
  return { message: error.message, output: error instanceof NoShow ? error.state.output : [] };
}
