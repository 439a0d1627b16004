import type { Gate } from "../common/gate.ts";
import type { Role } from "../common/role.ts";
import type { Launch, StartupLimit } from "../programs/launch.ts";
import type { Machine } from "../programs/machine.ts";
import type { Rehearser } from "../programs/operate/rehearsal.ts";
import type { CaseExample } from "./exchange.ts";
import type { Case } from "./findings.ts";
import type { CheckResult, MarkRules } from "./result.ts";
import type { Subject } from "./subject.ts";

export interface CheckOptions {
  /** The ids of the cases to try. */
  readonly cases: readonly string[];
  readonly seed: number;
  /** The longest wait for each of the program's messages. */
  readonly timeoutMs: number | undefined;
  /** Shared by all the checks that run at once, so that a time-out can be tried again alone. */
  readonly gate: Gate;
  readonly signal: AbortSignal;
  readonly trace?: (line: string) => void;
}

/** What a game hands over so that programs for it can be checked and graded. */
export interface Checker extends Pick<MarkRules, "weights" | "vitalCases"> {
  readonly title: string;
  readonly usualPort: number;
  readonly roles: readonly Role[];
  /** Every case, in the order of the report. */
  readonly cases: readonly (Case & { readonly id: string })[];
  /** By case. */
  readonly examples: Readonly<Record<string, CaseExample>>;
  /** For each group of cases, what it is about, in a first-year student's words. */
  readonly groupTitles: Readonly<Record<string, string>>;
  /** Present if its programs can be operated past the connection, by us or by hand. */
  readonly rehearser?: Rehearser;
  /** Starts a program, to add what must be known of it before it is checked. */
  withDialect?(launch: Launch, machine: Machine, limit: StartupLimit): Promise<Launch>;
  check(subject: Subject, options: CheckOptions): Promise<CheckResult>;
}
