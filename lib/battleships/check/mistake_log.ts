import type { Findings } from "../../check/findings.ts";
import { describeExit } from "../../programs/exit_status.ts";
import { describeFault } from "../rules/fault_text.ts";
import { DOCKYARD } from "../rules/ship.ts";
import { CASE_IDS, type CaseId, REPEAT_CASES } from "./cases.ts";
import { UNFLUSHED_CAUSE } from "./causes.ts";
import type { Mistake } from "./investigation.ts";

/** One mistake in a fleet can show under either. */
const TWIN_CASES: CaseId[] = ["defending.sinking", "defending.legal-fleet"];

/** Turns mistakes into failed cases, so that one mistake fails one case however often it shows. */
export class MistakeLog {
  readonly #findings: Findings<CaseId>;
  /** The case under which each way of stopping was first reported. */
  readonly #crashes = new Map<string, CaseId>();
  /** The cases that it failed by reading when it should have sent. */
  readonly #silences = new Set<CaseId>();
  #vague: Mistake | undefined;
  /** The case that a silent program failed, once it has been silent after a shot as well. */
  #unflushed: CaseId | undefined;

  constructor(findings: Findings<CaseId>) {
    this.#findings = findings;
  }

  /** Gives the case that stands for the mistake, which may be one that has already failed. */
  record(mistake: Mistake): CaseId {
    const { id, fault, game } = mistake;
    const findings = this.#findings;
    const fleetCase = TWIN_CASES.find((other) => findings.failed(other));
    if (fleetCase && TWIN_CASES.includes(id)) return fleetCase;
    if (fault.kind === "impossible" && game.chart.wrecks.length < DOCKYARD.length - 1) {
      this.#vague ??= mistake;
      return id;
    }
    const signature = signatureOf(mistake);
    // A program that has never spoken is failing in one way, whatever it was asked.
    const isMute = !findings.passed("framing.markers");
    const earlier = CASE_IDS.find((other) => isMute && findings.failed(other)) ??
      (signature && this.#crashes.get(signature));
    if (earlier && mistake.wasReading && game.question && this.#hasSentNothing(earlier)) {
      this.#unflushed = earlier;
    }
    if (earlier) return earlier;
    if (signature) this.#crashes.set(signature, id);
    const sibling = REPEAT_CASES.find((other) => findings.failed(other));
    if (sibling && REPEAT_CASES.some((other) => other === id)) {
      findings.block([id], `It goes wrong here too. See ${sibling}.`);
      return sibling;
    }
    this.#fail(mistake);
    return id;
  }

  /** Whether answers have fitted no fleet, for a reason that another game might make plain. */
  get isPuzzled(): boolean {
    return this.#vague !== undefined && !this.#findings.failed(...TWIN_CASES);
  }

  /** Reports what only a run of games could show. */
  conclude(): void {
    if (this.isPuzzled) this.#fail(this.#vague!);
    if (this.#unflushed && !this.#findings.passed("framing.markers")) {
      this.#findings.explain(this.#unflushed, UNFLUSHED_CAUSE);
    }
  }

  #hasSentNothing(id: CaseId): boolean {
    return this.#silences.has(id) && !this.#findings.passed("start.player");
  }

  #fail({ id, fault, state, expected, frames, cause, wasReading }: Mistake): void {
    if (wasReading) this.#silences.add(id);
    const exit = state.exit ? ` It ${describeExit(state.exit)}.` : "";
    this.#findings.settle(id, {
      verdict: "fail",
      detail: describeFault(fault, "The program") + exit,
      evidence: { expected, frames, cause, output: state.output },
    });
  }
}

/** What is the same whenever a program stops for the same reason, if it shows one. */
function signatureOf({ fault, state, expected }: Mistake): string | undefined {
  const { crash, exit, output } = state;
  if (crash?.place) return crash.summary;
  if (fault.kind !== "closed" || !exit?.code) return undefined;
  return JSON.stringify([exit.code, output.at(-1), expected]);
}
