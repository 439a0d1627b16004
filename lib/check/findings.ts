import * as v from "valibot";
import { listOf } from "../common/schemas.ts";

export const CASE = v.object({
  rule: v.string(),
  /** The protocol leaves it open, so it never fails and carries no marks. */
  isOpenPoint: v.optional(v.boolean()),
});

const EVIDENCE = v.object({
  expected: v.string(),
  /** The last few frames, each with its bytes and meaning. */
  frames: listOf(v.string()),
  /** The last lines that the program printed. */
  output: listOf(v.string()),
  /** Absent unless the evidence shows one. */
  cause: v.optional(v.string()),
});

export const FINDING = v.object({
  verdict: v.picklist(["pass", "fail", "note", "not run"]),
  /** What came, what was noted, or why the case was not run. */
  detail: v.optional(v.string()),
  evidence: v.optional(EVIDENCE),
  /** For a case that was not run: whether the program's own failure is why. */
  isBlocked: v.optional(v.boolean()),
  /** For a failure: whether most games went by without it. */
  isOccasional: v.optional(v.boolean()),
  /** For a case that does not apply in this role, and so has no share of the marks. */
  isOpenPoint: v.optional(v.boolean()),
  /** How long it took to settle, since the case before it. */
  seconds: v.optional(v.number()),
});

export type Case = v.InferOutput<typeof CASE>;
export type Finding = v.InferOutput<typeof FINDING>;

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

  /** Notes of each failure among these that most games went by without it. */
  markOccasional(ids: readonly Id[]): void {
    for (const id of ids.filter((id) => this.failed(id))) {
      this.#byCase.set(id, { ...this.get(id)!, isOccasional: true });
    }
  }

  /** Marks the cases that still have no verdict as out of reach because of a failure. */
  block(ids: readonly Id[], detail: string): void {
    for (const id of ids) this.settle(id, { verdict: "not run", isBlocked: true, detail });
  }
}
