import type { Findings } from "../../check/findings.ts";
import { describeExit } from "../../programs/exit_status.ts";
import { describeFault } from "../rules/fault_text.ts";
import { DOCKYARD } from "../rules/ship.ts";
import { CASE_IDS, type CaseId, REPEAT_CASES } from "./cases.ts";
import type { Mistake } from "./investigation.ts";

/** One mistake in a fleet can show under either. */
const FLEET_CASES: CaseId[] = ["defending.sinking", "defending.legal-fleet"];

/** Turns mistakes into failed cases, so that one mistake fails one case however often it shows. */
export class MistakeLog {
  readonly #findings: Findings<CaseId>;
  /** The case under which each exception was first reported. */
  readonly #crashes = new Map<string, CaseId>();
  #vague: Mistake | undefined;

  constructor(findings: Findings<CaseId>) {
    this.#findings = findings;
  }

  /** Gives the case that stands for the mistake, which may be one that has already failed. */
  record(mistake: Mistake): CaseId {
    const { id, fault, game, state } = mistake;
    const findings = this.#findings;
    const fleetCase = FLEET_CASES.find((other) => findings.failed(other));
    if (fleetCase && FLEET_CASES.includes(id)) return fleetCase;
    if (fault.kind === "impossible" && game.chart.wrecks.length < DOCKYARD.length - 1) {
      this.#vague ??= mistake;
      return id;
    }
    const signature = state.unansweredPrompt === undefined
      ? state.crash?.place && state.crash.summary
      : "keyboard";
    // A program that has never spoken is failing in one way, whatever it was asked.
    const isMute = !findings.passed("framing.markers");
    const earlier = CASE_IDS.find((other) => isMute && findings.failed(other)) ??
      (signature && this.#crashes.get(signature));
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
    return this.#vague !== undefined && !this.#findings.failed(...FLEET_CASES);
  }

  /** Reports answers that fit no fleet, unless a plainer fault has since explained them. */
  settleVague(): void {
    if (this.isPuzzled) this.#fail(this.#vague!);
  }

  #fail({ id, fault, state, expected, frames, cause }: Mistake): void {
    const wantsInput = state.unansweredPrompt !== undefined;
    const exit = state.exit && !wantsInput ? ` It ${describeExit(state.exit)}.` : "";
    this.#findings.settle(id, {
      verdict: "fail",
      detail: describeFault(fault, "The program") + exit,
      evidence: { expected, frames, cause, output: state.output, ...wantsInput && { wantsInput } },
    });
  }
}
