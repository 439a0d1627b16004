// The policy for programs that have a port built in.
import { Failure } from "../common/errors.ts";
import { LOOPBACK } from "../net/address.ts";
import { type CommandLine, filledIn, takesPort } from "./command_line.ts";
import { ClientProgram, type LaunchOptions } from "./launch.ts";

export const CALLBACK = "{callback}";

export function takesCallback({ words }: CommandLine): boolean {
  return words.some((word) => word.includes(CALLBACK));
}

/** Whether the program may use a port that only one game can have at a time. */
export function needsUsualPort(command: CommandLine, { isCalledBack = false } = {}): boolean {
  return !takesPort(command) || (isCalledBack && !takesCallback(command));
}

/**
 * A guessed command passes the host and port as arguments, which the program may ignore. It is
 * started once, and if it will connect only to the usual port, it is given that from then on.
 */
export async function settlePort(
  command: CommandLine,
  options: LaunchOptions,
): Promise<CommandLine> {
  if (!command.isGuessed || await connects(command, options)) return command;
  const fixed = filledIn(command, { host: LOOPBACK, port: options.usualPort });
  return await connects(fixed, options) ? fixed : command;
}

async function connects(command: CommandLine, options: LaunchOptions): Promise<boolean> {
  const client = new ClientProgram(command, options);
  try {
    (await client.connection()).close();
    return true;
  } catch (error) {
    options.signal.throwIfAborted();
    if (error instanceof Failure) return false;
    throw error;
  } finally {
    await client.stop();
  }
}
