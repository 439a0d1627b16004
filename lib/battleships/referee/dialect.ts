import { otherRole } from "../../common/role.ts";
import { abortable, within } from "../../common/wait.ts";
import { NoShow } from "../../programs/evidence.ts";
import type { Launch, StartupLimit } from "../../programs/launch.ts";
import { Launcher } from "../../programs/launcher.ts";
import type { Machine } from "../../programs/machine.ts";
import { retryInOtherDialect } from "../engine/dialect_retry.ts";
import { Endpoint } from "../engine/endpoint.ts";
import { sampleDialect } from "../engine/sample_dialect.ts";
import { describeDialect, type Dialect, STANDARD_DIALECT } from "../rules/wire.ts";
import type { BattleshipsTournament } from "./schedule.ts";
import type { SeatConnection } from "./seat.ts";

/** A wrong guess at the length byte can leave a program waiting for ever, so there is a limit. */
const LEAST_WAIT_MS = 3000;

/** How long a program is given to commit unprompted. */
const COMMIT_WAIT_MS = 1000;

type Habits = Dialect & Pick<SeatConnection, "waitsToCommit">;

export function dialectOf({ dialect }: Launch): Habits {
  return dialect as Habits | undefined ?? STANDARD_DIALECT;
}

/** Adds a program's dialect to its launch, by playing the start of a game. */
export async function withDialect(
  launch: Launch,
  machine: Machine,
  { fair, moveMs = 0 }: Pick<BattleshipsTournament, "fair" | "moveMs">,
  limit: StartupLimit,
): Promise<Launch> {
  const launcher = new Launcher(launch, machine, limit);
  try {
    const { dialect, state, waitsToCommit } = await retryInOtherDialect(async (dialect) => {
      const { transport, stateAtFault } = await launcher.meet();
      const endpoint = new Endpoint(transport, { role: otherRole(launch.role), fair, ...dialect });
      const speaking = (): Promise<boolean> => endpoint.link.peek().then(() => true, () => true);
      const waitsToCommit = fair && !await within(COMMIT_WAIT_MS, speaking(), () => false);
      const timeoutMs = Math.max(LEAST_WAIT_MS, moveMs);
      const sampling = sampleDialect(endpoint, { timeoutMs, signal: limit.signal });
      const exchange = await abortable(sampling, limit.signal);
      const state = exchange.fault && await stateAtFault(false);
      await launcher.stop();
      return { ...exchange, state, waitsToCommit };
    });
    return {
      ...launch,
      dialect: { ...dialect, waitsToCommit },
      remarks: [
        ...launch.remarks ?? [],
        ...describeDialect(dialect),
        ...state?.stuck ? [state.stuck] : [],
      ],
    };
  } catch (error) {
    if (error instanceof NoShow) return launch;
    throw error;
  } finally {
    await launcher.stop();
  }
}
