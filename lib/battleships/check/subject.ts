import type { Role } from "../rules/message.ts";
import { DEFAULT_PORT } from "../rules/wire.ts";
import type { Address } from "../../net/address.ts";
import { Failure } from "../../common/errors.ts";
import { accept, connect } from "../../net/sockets.ts";
import { seconds } from "../../common/text.ts";
import { abortable, sleep, within } from "../../common/wait.ts";
import type { CommandLine } from "../../programs/command_line.ts";
import { ClientProgram, launchServer, type StartupLimit } from "../../programs/launch.ts";
import type { Program } from "../../programs/program.ts";
import { tcpTransport, type Transport } from "../../net/transport.ts";

/** One connection to the program, and its process if we started it. */
export interface Meeting {
  readonly transport: Transport;
  readonly program?: Program;
  end(): void | Promise<void>;
}

/** The program being checked. */
export interface Subject {
  readonly role: Role;
  /** Whether the user starts it, and so may simply stop doing that. */
  readonly isManual: boolean;
  meet(): Promise<Meeting>;
}

/** Lets a server that stops after one game close its listener before we call again. */
const REDIAL_PAUSE_MS = 200;

export function launchedSubject(role: Role, command: CommandLine, limit: StartupLimit): Subject {
  const options = { ...limit, usualPort: DEFAULT_PORT };
  async function meetClient(): Promise<Meeting> {
    const client = new ClientProgram(command, options);
    try {
      return {
        transport: await client.connection(),
        program: client.program,
        end: () => client.stop(),
      };
    } catch (error) {
      await client.stop();
      throw error;
    }
  }
  async function meetServer(): Promise<Meeting> {
    const { program, transport } = await launchServer(command, options);
    return { transport, program, end: () => program.stop() };
  }
  return { role, isManual: false, meet: role === "client" ? meetClient : meetServer };
}

/** `onWait` is called whenever the user may need to start the program. */
export function runningServer(
  address: Address,
  { startupMs, signal }: StartupLimit,
  onWait: () => void,
): Subject {
  return {
    role: "server",
    isManual: true,
    async meet() {
      const connection = await connect(address, {
        waitMs: startupMs ?? Infinity,
        signal,
        onRetry: onWait,
      });
      return { transport: tcpTransport(connection), end: () => sleep(REDIAL_PAUSE_MS) };
    },
  };
}

export function runningClient(
  listener: Deno.TcpListener,
  { startupMs, signal }: StartupLimit,
  onWait: () => void,
): Subject {
  return {
    role: "client",
    isManual: true,
    async meet() {
      const reminder = setTimeout(onWait, 1000);
      const connection = await within(startupMs, abortable(accept(listener), signal), () => {
        throw new Failure(
          `No client connected to port ${listener.addr.port} within ${seconds(startupMs!)}.`,
        );
      }).finally(() => clearTimeout(reminder));
      return { transport: tcpTransport(connection!), end() {} };
    },
  };
}
