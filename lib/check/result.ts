import type { Failure } from "../common/errors.ts";
import type { Case, Finding } from "./findings.ts";

export type JudgedCase = Case & Finding & { readonly id: string };

export interface CheckResult {
  /** The program's role. */
  readonly role: string;
  readonly seed: number;
  readonly games: number;
  /** The cases asked for, and any other that failed on the way to them. */
  readonly cases: readonly JudgedCase[];
  /** Why the check could not be finished, if it could not. */
  readonly obstacle?: Failure;
}
