import { type CaseId, caseOf } from "../battleships/check/cases.ts";

export interface Evidence {
  readonly expected: string;
  /** The last few frames, each with its bytes and meaning. */
  readonly frames: readonly string[];
  /** The last lines that the program printed. */
  readonly output: readonly string[];
}

export interface Finding {
  readonly verdict: "pass" | "fail" | "note" | "not run";
  /** What came, what was noted, or why the case was not run. */
  readonly detail?: string;
  readonly evidence?: Evidence;
}

/** The verdicts so far. A pass can still turn into a failure; a failure stands. */
export class Findings {
  readonly #byCase = new Map<CaseId, Finding>();
  readonly #wanted: ReadonlySet<CaseId>;

  constructor(wanted: readonly CaseId[]) {
    this.#wanted = new Set(wanted);
  }

  get(id: CaseId): Finding | undefined {
    return this.#byCase.get(id);
  }

  passed(id: CaseId): boolean {
    return this.get(id)?.verdict === "pass";
  }

  failed(id: CaseId): boolean {
    return this.get(id)?.verdict === "fail";
  }

  /** Whether any of these cases was asked for and has no verdict yet. */
  lacks(...ids: CaseId[]): boolean {
    return ids.some((id) => this.#wanted.has(id) && !this.#byCase.has(id));
  }

  /** The failure after which any further game would only show the same fault again. */
  get blocker(): CaseId | undefined {
    return [...this.#byCase.keys()].find((id) => this.failed(id) && !caseOf(id).isIsolated);
  }

  pass(...ids: CaseId[]): void {
    for (const id of ids) this.settle(id, { verdict: "pass" });
  }

  settle(id: CaseId, finding: Finding): void {
    const isOpen = finding.verdict === "fail" ? !this.failed(id) : !this.#byCase.has(id);
    if (isOpen) this.#byCase.set(id, finding);
  }
}
