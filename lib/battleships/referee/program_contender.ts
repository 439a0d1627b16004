import { describeState, NoShow, type ProgramState, wasHeldUp } from "../../programs/evidence.ts";
import type { StartupLimit } from "../../programs/launch.ts";
import { Launcher, type Meeting } from "../../programs/launcher.ts";
import { openMachine } from "../../programs/site.ts";
import type { EntrantProgram } from "../../tournament/entrants.ts";
import { ruleOf } from "../rules/fault.ts";
import { describeFault } from "../rules/fault_text.ts";
import type { Charge, Contender, Doubt } from "./contender.ts";
import { dialectOf } from "./dialect.ts";
import type { Offence } from "./seat.ts";

/** A program that fails to start this often in a row forfeits the rest of its match unstarted. */
const MOST_NO_SHOWS = 3;
/** No program is expected to have a shorter time limit of its own than this. */
const LONG_WAIT_MS = 400;

export interface ProgramContenderOptions extends StartupLimit {
  readonly moveMs: number | undefined;
  /** Whether its rival has the same port built in. */
  readonly sharesPort: boolean;
}

export async function programContender(
  { launch, site }: EntrantProgram,
  options: ProgramContenderOptions,
): Promise<Contender> {
  const machine = await openMachine(site);
  const launcher = new Launcher(launch, machine, options);
  let noShows: NoShow[] = [];
  let meeting: Meeting;

  function doubtOf(
    { fault, hasMoved, keptWaitingMs }: Offence,
    state: ProgramState,
  ): Doubt | undefined {
    if (state.stuck) return undefined;
    if (keptWaitingMs >= LONG_WAIT_MS) return "kept-waiting";
    const gaveUp = fault.kind === "closed" || fault.kind === "timeout";
    if (gaveUp && meeting.isComeback && !hasMoved) return "stale";
    if (fault.kind === "timeout" && wasHeldUp({ ...fault, state })) return "held-up";
  }

  return {
    role: launch.role,
    startMs: launch.startMs ?? 0,
    async connect() {
      if (noShows.length >= MOST_NO_SHOWS) {
        const reason = `It was not started again after ${MOST_NO_SHOWS} failures to connect.`;
        return { reason, output: [...noShows[0]!.state.output] };
      }
      try {
        meeting = await launcher.meet();
      } catch (error) {
        if (!(error instanceof NoShow)) throw error;
        noShows.push(error);
        const doubt = wasHeldUp(error) ? "held-up" : undefined;
        return { reason: error.message, output: [...error.state.output], doubt };
      }
      noShows = [];
      if (options.sharesPort) await launcher.stopListening();
      const { transport, stateAtFault } = meeting;
      const { waitsToCommit, ...dialect } = dialectOf(launch);
      const [role, connectedAt] = [launch.role, performance.now()];
      return {
        transport,
        role,
        dialect,
        waitsToCommit,
        moveMs: options.moveMs,
        connectedAt,
        stateAtFault,
      };
    },
    async charge(offence): Promise<Charge> {
      const { fault, frames, state = { output: [] } } = offence;
      await launcher.stop();
      const reason = describeFault(fault, "It") + describeState(state);
      const isLie = ruleOf(fault) === "contradiction" || fault.kind === "moved-ship" || undefined;
      return { reason, isLie, frames, output: [...state.output], doubt: doubtOf(offence, state) };
    },
    restart: () => launcher.finish(),
    close: () => launcher.finish().finally(() => machine.close()),
  };
}
