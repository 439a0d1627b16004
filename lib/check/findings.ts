export interface Case {
  readonly rule: string;
  /** The mistake that most often breaks it. Open points, which never fail, have none. */
  readonly mistake?: string;
  /** Whether checking can go on after it fails, without the same fault showing up again. */
  readonly isIsolated?: boolean;
}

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
export class Findings<Id extends string> {
  readonly #cases: Record<Id, Case>;
  readonly #byCase = new Map<Id, Finding>();
  readonly #wanted: ReadonlySet<Id>;

  constructor(cases: Record<Id, Case>, wanted: readonly Id[]) {
    this.#cases = cases;
    this.#wanted = new Set(wanted);
  }

  get(id: Id): Finding | undefined {
    return this.#byCase.get(id);
  }

  passed(id: Id): boolean {
    return this.get(id)?.verdict === "pass";
  }

  failed(id: Id): boolean {
    return this.get(id)?.verdict === "fail";
  }

  /** Whether any of these cases was asked for and has no verdict yet. */
  lacks(...ids: Id[]): boolean {
    return ids.some((id) => this.#wanted.has(id) && !this.#byCase.has(id));
  }

  /** The failure after which any further game would only show the same fault again. */
  get blocker(): Id | undefined {
    return [...this.#byCase.keys()].find((id) => this.failed(id) && !this.#cases[id].isIsolated);
  }

  pass(...ids: Id[]): void {
    for (const id of ids) this.settle(id, { verdict: "pass" });
  }

  settle(id: Id, finding: Finding): void {
    const isOpen = finding.verdict === "fail" ? !this.failed(id) : !this.#byCase.has(id);
    if (isOpen) this.#byCase.set(id, finding);
  }
}
