import { Failure } from "../../common/errors.ts";
import { listed } from "../../common/text.ts";
import { abortable, within } from "../../common/wait.ts";
import { NoShow } from "../../programs/evidence.ts";
import { type Launch, mentions, type StartupLimit } from "../../programs/launch.ts";
import { Launcher } from "../../programs/launcher.ts";
import type { Machine } from "../../programs/machine.ts";
import { withUsualPort } from "../../programs/ports.ts";
import type { Entrant } from "../../tournament/entrants.ts";
import { TextStream } from "../engine/text_stream.ts";
import { CALLBACK_PORT, parseRequest } from "../rules/wire.ts";
import type { TankTournament } from "./schedule.ts";

const JOIN_WAIT_MS = 3000;
/** A client whose stream ends this soon after its first message is original. */
const DIALECT_WAIT_MS = 250;
const MAX_MESSAGE_LENGTH = 256;

/** Finds whether a program is called back, and on which port, from how it joins. */
export function examine(
  launch: Launch,
  machine: Machine,
  { dialect }: TankTournament,
  limit: StartupLimit,
): Promise<Launch> {
  if (dialect === "documented" || mentions(launch, "callback")) return Promise.resolve(launch);
  const use = machine.isPrivate ? "none" : "exclusive";
  return withUsualPort(CALLBACK_PORT, { use, signal: limit.signal }, async () => {
    const launcher = new Launcher(launch, machine, limit);
    try {
      const stream = new TextStream((await launcher.meet()).transport, MAX_MESSAGE_LENGTH);
      await within(JOIN_WAIT_MS, abortable(stream.untilMessage(), limit.signal), () => {});
      await within(DIALECT_WAIT_MS, stream.untilEnd(), () => {});
      if (!stream.hasEnded && !dialect) return launch;
      const fixedCallback = parseRequest(stream.unread, "original").port ?? CALLBACK_PORT;
      return { ...launch, fixedCallback, remarks: ["It speaks the original dialect."] };
    } catch (error) {
      if (error instanceof NoShow) return launch;
      throw error;
    } finally {
      await launcher.stop();
    }
  });
}

/** A clash over a port is the set-up's fault, so it stops the tournament and costs nobody. */
export function checkField(entrants: readonly Entrant[]): void {
  const ports = entrants.map(({ program }) =>
    program?.site.sandbox ? undefined : program?.launch.fixedCallback
  );
  const port = ports.find((port, n) => port !== undefined && ports.indexOf(port) !== n);
  if (port === undefined) return;
  const names = entrants.filter((_, n) => ports[n] === port).map(({ name }) => name);
  throw new Failure(
    `${
      listed(names, 5)
    } each listen on port ${port}, so they cannot share a game on one machine. ` +
      "Give each its own with {port} and {callback} in its command.",
    "private-ports",
  );
}
