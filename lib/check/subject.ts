import { Failure } from "../common/errors.ts";
import type { Role } from "../common/role.ts";
import { seconds } from "../common/text.ts";
import { sleep, within } from "../common/wait.ts";
import type { Address } from "../net/address.ts";
import type { Listener } from "../net/network.ts";
import { connect, dial } from "../net/sockets.ts";
import { tcpTransport, type Transport } from "../net/transport.ts";
import type { Launch, StartupLimit } from "../programs/launch.ts";
import { Launcher, type Meeting } from "../programs/launcher.ts";
import type { Machine } from "../programs/machine.ts";
import { withPortsOf } from "../programs/ports.ts";
import { ClientConnection } from "../programs/spare_connections.ts";

/** Lets a server that stops after one game close its listener before we call again. */
const REDIAL_PAUSE_MS = 200;
const REMINDER_MS = 1000;

/** One connection to the program. Of one that the user started, little more is known. */
export type Visit = Pick<Meeting, "transport"> & Partial<Meeting>;

/** The program being checked. */
export interface Subject
  extends
    Pick<Launch, "recipe" | "dialect" | "windows" | "rolesByHand">,
    Pick<StartupLimit, "person"> {
  readonly role: Role;
  /** Whether the user starts it, and so may simply stop doing that. */
  readonly isManual: boolean;
  /** Plays one game. Throws a {@link Failure} if the program does not come. */
  visit<T>(play: (visit: Visit) => Promise<T>): Promise<T>;
}

/** A program that is started afresh for each game. */
export function launchedSubject(
  launch: Launch,
  machine: Machine,
  limit: StartupLimit & { usualPort: number },
): Subject {
  return {
    role: launch.role,
    recipe: launch.recipe,
    dialect: launch.dialect,
    windows: launch.windows,
    person: limit.person,
    rolesByHand: launch.rolesByHand,
    isManual: false,
    visit: (play) =>
      withPortsOf(launch, machine, limit, async () => {
        const launcher = new Launcher(launch, machine, limit);
        try {
          return await play(await launcher.meet());
        } finally {
          await launcher.finish();
        }
      }),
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
    async visit(play) {
      const options = { waitMs: startupMs ?? Infinity, signal, onRetry: onWait };
      const result = await play({ transport: tcpTransport(await connect(address, options)) });
      await sleep(REDIAL_PAUSE_MS);
      return result;
    },
  };
}

export function runningClient(
  listener: Listener,
  { startupMs, signal }: StartupLimit,
  onWait: () => void,
): Subject {
  return {
    role: "client",
    isManual: true,
    async visit(play) {
      const reminder = setTimeout(onWait, REMINDER_MS);
      const first = await within(startupMs, listener.accept(signal), () => undefined);
      clearTimeout(reminder);
      signal.throwIfAborted();
      if (!first) {
        throw new Failure(
          `No client connected to port ${listener.port} within ${seconds(startupMs!)}.`,
        );
      }
      const transport = new ClientConnection(first, listener, new Promise(() => {}));
      const callBack = (port: number): Promise<Transport | undefined> =>
        dial(first.peer, port).then(tcpTransport, () => undefined);
      return play({ transport, listener, callBack, spares: () => transport.spares });
    },
  };
}
