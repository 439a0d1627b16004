// Runs inside a sandbox, where it starts the program and relays its connections. It must import no
// package, since the sandbox cannot see where those are kept.
import { LOOPBACK } from "../../net/address.ts";
import type { Listener } from "../../net/network.ts";
import { streamTransport, type Transport } from "../../net/transport.ts";
import type { CommandLine } from "../command_line.ts";
import { localMachine } from "../local_machine.ts";
import type { Machine, OutputListener, Stream } from "../machine.ts";
import { Channel, type Order, type Request } from "./channel.ts";
import { enforceLimits } from "./limits.ts";

/** Of each burst of output, only this much of the start and of the end is sent out. */
const BURST_LENGTH = 64 * 1024;

/** Serves requests on a Unix socket until it is killed, or its input ends. */
export async function runAgent(path: string): Promise<void> {
  const socket = Deno.listen({ transport: "unix", path });
  const agent = new Agent(localMachine());
  // Bubblewrap ends us when the runner dies, unless that happens while it is still setting up.
  Deno.stdin.read(new Uint8Array(1)).finally(() => Deno.exit());
  console.log("ready");
  for await (const connection of socket) {
    const channel = new Channel(streamTransport(connection, LOOPBACK));
    agent.serve(channel).finally(() => channel.close());
  }
}

class Agent {
  readonly #machine: Machine;
  /** Connections that we have told of, and that have not yet been asked for. */
  readonly #announced = new Map<number, Transport>();
  readonly #outputs = new Set<OutputListener>();
  #connections = 0;

  constructor(machine: Machine) {
    this.#machine = machine;
    enforceLimits((notice) =>
      this.#outputs.forEach((onOutput) => onOutput(`\n${notice}\n`, "stderr"))
    );
  }

  async serve(channel: Channel): Promise<void> {
    const request = await channel.receive() as Request | undefined;
    switch (request?.type) {
      case "spawn":
        return this.#spawn(channel, request.command);
      case "listen":
        return this.#listen(channel, request.port);
      case "connect": {
        const transport = await this.#machine.connect(request.port);
        await channel.send(transport !== undefined);
        return transport && relay(channel.rest(), transport);
      }
      case "accept": {
        const transport = this.#announced.get(request.id);
        this.#announced.delete(request.id);
        return transport && relay(channel.rest(), transport);
      }
    }
  }

  async #listen(channel: Channel, port: number): Promise<void> {
    const listener = await this.#machine.listen(port).catch(() => undefined);
    await channel.send(listener?.port ?? null);
    if (!listener) return;
    const announcing = this.#announceAll(channel, listener);
    await channel.receive();
    await listener.close();
    await announcing;
  }

  async #announceAll(channel: Channel, listener: Listener): Promise<void> {
    while (true) {
      const transport = await listener.accept();
      if (!transport) return;
      this.#connections++;
      this.#announced.set(this.#connections, transport);
      await channel.send(this.#connections);
    }
  }

  async #spawn(channel: Channel, command: CommandLine): Promise<void> {
    const unsent = { stdout: "", stderr: "" };
    let sending = Promise.resolve();
    const flush = (from: Stream): Promise<void> => {
      const output = unsent[from];
      unsent[from] = "";
      return channel.send({ output, from });
    };
    const onOutput: OutputListener = (text, from) => {
      if (unsent[from] === "") sending = sending.then(() => flush(from));
      const all = unsent[from] + text;
      unsent[from] = all.length > 2 * BURST_LENGTH
        ? all.slice(0, BURST_LENGTH) + all.slice(-BURST_LENGTH)
        : all;
    };
    this.#outputs.add(onOutput);
    const process = this.#machine.spawn(command, onOutput);
    const reported = process.exited.then((exit) => sending.then(() => channel.send({ exit })));
    while (true) {
      const order = await channel.receive() as Order | undefined;
      if (!order) break;
      if (order.type === "input") process.type(order.text);
      else if (order.type === "end-input") process.endInput();
      else await channel.send({ activity: await process.activity() ?? null });
    }
    await process.stop();
    await reported;
    this.#outputs.delete(onOutput);
  }
}

async function relay(outside: Transport, inside: Transport): Promise<void> {
  async function pump(from: Transport, to: Transport): Promise<void> {
    for (let bytes = await from.read(); bytes; bytes = await from.read()) await to.write(bytes);
  }
  pump(inside, outside).then(() => outside.endWriting?.());
  await pump(outside, inside);
  inside.close();
}

if (import.meta.main) await runAgent(Deno.args[0]!);
