import { abortable, within } from "../../common/wait.ts";
import { NoShow } from "../../programs/evidence.ts";
import { hasPlaceholder, type Launch, type StartupLimit } from "../../programs/launch.ts";
import { Launcher } from "../../programs/launcher.ts";
import type { Machine } from "../../programs/machine.ts";
import { withUsualPort } from "../../programs/ports.ts";
import { TextStream } from "../engine/text_stream.ts";
import { CALLBACK_PORT, DIALECT_WAIT_MS, MAX_REQUEST_LENGTH, parseRequest } from "../rules/wire.ts";
import type { Dialect } from "../rules/message.ts";

const JOIN_WAIT_MS = 3000;

/** Finds whether a program is called back, and on which port, from how it joins. */
export function withDialect(
  launch: Launch,
  machine: Machine,
  { dialect }: { dialect?: Dialect },
  limit: StartupLimit,
): Promise<Launch> {
  if (dialect === "documented" || hasPlaceholder(launch, "callback")) {
    return Promise.resolve(launch);
  }
  const use = machine.isPrivate ? "none" : "exclusive";
  return withUsualPort(CALLBACK_PORT, { use, signal: limit.signal }, async () => {
    const launcher = new Launcher(launch, machine, limit);
    try {
      const stream = new TextStream((await launcher.meet()).transport, MAX_REQUEST_LENGTH);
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
