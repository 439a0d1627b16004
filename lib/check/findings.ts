export interface Case {
  readonly rule: string;
  /** The protocol leaves it open, so it never fails and carries no marks. */
  readonly isOpenPoint?: boolean;
}

export interface Evidence {
  readonly expected: string;
  /** The last few frames, each with its bytes and meaning. */
  readonly frames: readonly string[];
  /** The last lines that the program printed. */
  readonly output: readonly string[];
  /** Absent unless the evidence shows one. */
  readonly cause?: string;
  /** Whether it was waiting for the keyboard, so that it may do better when given input. */
  readonly wantsInput?: boolean;
}

export interface Finding {
  readonly verdict: "pass" | "fail" | "note" | "not run";
  /** What came, what was noted, or why the case was not run. */
  readonly detail?: string;
  readonly evidence?: Evidence;
  /** For a case that was not run: whether the program's own failure is why. */
  readonly isBlocked?: boolean;
  /** How long it took to settle, since the case before it. */
  readonly seconds?: number;
}

/** The verdicts so far. A pass can still turn into a failure; a failure stands. */
export class Findings<Id extends string> {
  readonly #byCase = new Map<Id, Finding>();
  readonly #wanted: ReadonlySet<Id>;
  #settledAt = performance.now();

  constructor(wanted: readonly Id[]) {
    this.#wanted = new Set(wanted);
  }

  get(id: Id): Finding | undefined {
    return this.#byCase.get(id);
  }

  passed(id: Id): boolean {
    return this.get(id)?.verdict === "pass";
  }

  /** Whether any of these has failed. */
  failed(...ids: Id[]): boolean {
    return ids.some((id) => this.get(id)?.verdict === "fail");
  }

  /** Whether any of these was asked for. */
  wants(...ids: Id[]): boolean {
    return ids.some((id) => this.#wanted.has(id));
  }

  /** Whether any of these has no verdict yet. */
  isOpen(...ids: Id[]): boolean {
    return ids.some((id) => !this.#byCase.has(id));
  }

  /** Whether any of these was asked for and has no verdict yet. */
  lacks(...ids: Id[]): boolean {
    return ids.some((id) => this.#wanted.has(id) && !this.#byCase.has(id));
  }

  pass(...ids: Id[]): void {
    for (const id of ids) this.settle(id, { verdict: "pass" });
  }

  /** A note or a failure replaces a pass, and nothing else is replaced. */
  settle(id: Id, finding: Finding): void {
    const { verdict } = finding;
    const replacesPass = this.passed(id) && (verdict === "fail" || verdict === "note");
    if (this.#byCase.has(id) && !replacesPass) return;
    const now = performance.now();
    const seconds = (this.get(id)?.seconds ?? 0) + (now - this.#settledAt) / 1000;
    this.#settledAt = now;
    this.#byCase.set(id, { ...finding, seconds });
  }

  /** Gives a failure the cause that later games have shown. */
  explain(id: Id, cause: string): void {
    const finding = this.get(id);
    if (!finding?.evidence) return;
    this.#byCase.set(id, { ...finding, evidence: { ...finding.evidence, cause } });
  }

  /** Marks the cases that still have no verdict as out of reach because of a failure. */
  block(ids: readonly Id[], detail: string): void {
    for (const id of ids) this.settle(id, { verdict: "not run", isBlocked: true, detail });
  }
}
