import * as v from "valibot";
import { within } from "../../common/wait.ts";
import { LOOPBACK } from "../../net/address.ts";
import { type Listener, QueuedListener } from "../../net/network.ts";
import { PortInUse } from "../../net/sockets.ts";
import { pendingTransport, streamTransport, type Transport } from "../../net/transport.ts";
import type { CommandLine } from "../command_line.ts";
import type { ExitStatus } from "../exit_status.ts";
import type { Machine, OutputListener, Process } from "../machine.ts";
import type { Activity } from "../activity.ts";
import { Channel, type Order, type Request } from "./channel.ts";

/** The program shares its sandbox with the agent, so the agent may be dead, stopped or lying. */
const ANSWER_LIMIT_MS = 10_000;
const KILLED: ExitStatus = { code: 137, signal: "SIGKILL" };

const PROCESS_NEWS = v.partial(v.object({
  output: v.string(),
  from: v.picklist(["stdout", "stderr"]),
  activity: v.nullable(
    v.object({
      isReadingInput: v.boolean(),
      isBusy: v.boolean(),
      queuedMs: v.number(),
      listeningOn: v.optional(v.array(v.number())),
    }),
  ),
  exit: v.object({ code: v.number(), signal: v.nullable(v.pipe(v.string(), v.regex(/^\w+$/))) }),
}));

/** A sandbox, as seen from outside through its agent's socket. A dead one runs nothing. */
export class RemoteMachine implements Machine {
  readonly isPrivate = true;
  readonly #path: string;

  constructor(path: string, readonly close: () => Promise<void>) {
    this.#path = path;
  }

  spawn(command: CommandLine, onOutput: OutputListener): Process {
    const channel = this.#request({ type: "spawn", command });
    const exited = Promise.withResolvers<ExitStatus>();
    const askers: ((activity: Activity | undefined) => void)[] = [];
    const order = (order: Order): void => void channel.send(order);

    async function follow(): Promise<void> {
      while (true) {
        const news = await channel.receive();
        if (!v.is(PROCESS_NEWS, news)) break;
        if (news.output) onOutput(news.output, news.from ?? "stdout");
        if (news.activity !== undefined) askers.shift()?.(news.activity ?? undefined);
        if (news.exit) exited.resolve(news.exit);
      }
    }

    const ended = follow().then(() => exited.resolve(KILLED));
    return {
      exited: exited.promise,
      type: (text) => order({ type: "input", text }),
      endInput: () => order({ type: "end-input" }),
      activity() {
        const answer = new Promise<Activity | undefined>((resolve) => askers.push(resolve));
        order({ type: "activity" });
        const answerOrEnd = Promise.race([answer, ended.then(() => undefined)]);
        return within(ANSWER_LIMIT_MS, answerOrEnd, () => undefined);
      },
      stop: () => hangUp(channel, ended),
    };
  }

  async listen(port: number): Promise<Listener> {
    const channel = this.#request({ type: "listen", port });
    const bound = await answerOn(channel);
    if (bound === null) {
      channel.close();
      throw new PortInUse(port);
    }
    const offerAll = async (): Promise<void> => {
      for (let id = await channel.receive(); typeof id === "number"; id = await channel.receive()) {
        const accepted = this.#request({ type: "accept", id });
        await accepted.sent();
        listener.offer(accepted.rest());
      }
    };
    const ended = offerAll();
    const listener = new QueuedListener(
      typeof bound === "number" ? bound : port,
      () => hangUp(channel, ended),
    );
    return listener;
  }

  async connect(port: number): Promise<Transport | undefined> {
    const channel = this.#request({ type: "connect", port });
    if (await answerOn(channel) === true) return channel.rest();
    channel.close();
  }

  #request(request: Request): Channel {
    const connecting = Deno.connect({ transport: "unix", path: this.#path })
      .then((connection) => streamTransport(connection, LOOPBACK), () => undefined);
    const channel = new Channel({ ...pendingTransport(connecting), peer: LOOPBACK });
    channel.send(request);
    return channel;
  }
}

function answerOn(channel: Channel): Promise<unknown> {
  return within(ANSWER_LIMIT_MS, channel.receive(), () => undefined);
}

/** The agent undoes a request when its stream ends, and then closes. */
async function hangUp(channel: Channel, ended: Promise<void>): Promise<void> {
  await within(ANSWER_LIMIT_MS, channel.end().then(() => ended), () => {});
  channel.close();
}
