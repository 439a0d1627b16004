import { DEFAULT_PORT } from "../battleships/rules/wire.ts";
import { LOOPBACK } from "../net/address.ts";
import { Failure } from "../common/errors.ts";
import { type CommandLine, filledIn } from "./command_line.ts";
import { ClientProgram, type StartupLimit } from "./launch.ts";
import type { Entrant } from "../tournament/entrants.ts";

/**
 * A guessed command passes the host and port as arguments, which the program may ignore. Each is
 * started once, and one that will connect only to the usual port is given that from then on.
 */
export async function settlePorts(
  entrants: readonly Entrant[],
  limit: StartupLimit,
): Promise<Entrant[]> {
  async function connects(command: CommandLine): Promise<boolean> {
    const client = new ClientProgram(command, { ...limit, usualPort: DEFAULT_PORT });
    try {
      (await client.connection()).close();
      return true;
    } catch (error) {
      limit.signal.throwIfAborted();
      if (error instanceof Failure) return false;
      throw error;
    } finally {
      await client.stop();
    }
  }

  const settled: Entrant[] = [];
  for (const entrant of entrants) {
    const { command } = entrant;
    const fixed = command?.isGuessed && filledIn(command, { host: LOOPBACK, port: DEFAULT_PORT });
    const needsFixed = fixed && !await connects(command) && await connects(fixed);
    settled.push(needsFixed ? { ...entrant, command: fixed } : entrant);
  }
  return settled;
}
