import { Failure } from "../../common/errors.ts";
import { seconds } from "../../common/text.ts";
import { abortable, sleep, within } from "../../common/wait.ts";
import type { Address } from "../../net/address.ts";
import { accept, connect } from "../../net/sockets.ts";
import { tcpTransport } from "../../net/transport.ts";
import type { Launch, Role, StartupLimit } from "../../programs/launch.ts";
import { Launcher, type Meeting } from "../../programs/launcher.ts";
import type { Machine } from "../../programs/machine.ts";

/** One connection to the program. Of one that the user started, nothing more is known. */
export interface Visit extends Pick<Meeting, "transport">, Partial<Omit<Meeting, "transport">> {
  end(): void | Promise<void>;
}

/** The program being checked. */
export interface Subject {
  readonly role: Role;
  /** Whether the user starts it, and so may simply stop doing that. */
  readonly isManual: boolean;
  meet(): Promise<Visit>;
}

/** Lets a server that stops after one game close its listener before we call again. */
const REDIAL_PAUSE_MS = 200;

export function launchedSubject(launch: Launch, machine: Machine, limit: StartupLimit): Subject {
  const launcher = new Launcher(launch, machine, limit);
  return {
    role: launch.role,
    isManual: false,
    meet: async () => ({ ...await launcher.meet(), end: () => launcher.stop() }),
  };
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
