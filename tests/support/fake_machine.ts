// A machine whose programs are functions, so that a whole check can run in virtual time.
import { Inbox } from "../../lib/common/inbox.ts";
import { QueuedListener } from "../../lib/net/network.ts";
import { PortInUse } from "../../lib/net/sockets.ts";
import { memoryTransports, type Transport } from "../../lib/net/transport.ts";
import type { Launch } from "../../lib/programs/launch.ts";
import type { Machine } from "../../lib/programs/machine.ts";

/** What a program can do. */
export interface System {
  readonly args: readonly string[];
  print(text: string): void;
  ask(prompt: string): Promise<string>;
  connect(host: string, port?: number): Promise<Transport>;
  accept(port?: number): Promise<Transport>;
}

/** `starts` has the arguments of each start so far, and `typed` every line. */
export function fakeMachine(main: (system: System) => Promise<void>) {
  const listeners = new Map<number, QueuedListener>();
  const starts: string[][] = [];
  const typed: string[] = [];
  let nextPort = 40_000;
  const network: Pick<Machine, "listen" | "connect"> = {
    listen(wanted) {
      const port = wanted || nextPort++;
      if (listeners.has(port)) return Promise.reject(new PortInUse(port));
      listeners.set(port, new QueuedListener(port, () => void listeners.delete(port)));
      return Promise.resolve(listeners.get(port)!);
    },
    connect(port) {
      const [near, far] = memoryTransports(["127.0.0.1", "127.0.0.1"]);
      listeners.get(port)?.offer(far);
      return Promise.resolve(listeners.has(port) ? near : undefined);
    },
  };
  const spawn: Machine["spawn"] = ({ words }, onOutput) => {
    const print = (text: string) => onOutput(text, "stdout");
    const keyboard = new Inbox<string>();
    const opened: { close(): unknown }[] = [];
    const exit = Promise.withResolvers<{ code: number; signal: null }>();
    let isReading = false;
    let listeningOn: number[] = [];
    const end = (code: number) => {
      for (const resource of opened.splice(0)) resource.close();
      exit.resolve({ code, signal: null });
    };
    const own = (transport: Transport | undefined) => {
      if (!transport) throw new Error("ConnectException");
      opened.push(transport);
      return transport;
    };
    starts.push(words.slice(1));
    const system: System = {
      args: words.slice(1),
      print,
      ask(prompt) {
        print(prompt);
        isReading = true;
        return keyboard.take().finally(() => isReading = false);
      },
      connect: async (host, port = 3333) =>
        own(host === "127.0.0.1" ? await network.connect(port) : undefined),
      async accept(port = 3333) {
        const listener = await network.listen(port);
        opened.push(listener);
        listeningOn = [port];
        return own(await listener.accept().finally(() => listeningOn = []));
      },
    };
    setTimeout(() =>
      main(system).then(() => end(0), ({ message }) => {
        print(`Exception in thread "main" java.lang.${message}\n\tat Game.main(Game.java:1)\n`);
        end(1);
      })
    );
    return {
      exited: exit.promise,
      type(text) {
        for (const line of text.split("\n").slice(0, -1)) {
          typed.push(line);
          keyboard.put(line);
        }
      },
      endInput: () => keyboard.end(new Error("NoSuchElementException")),
      activity: () =>
        Promise.resolve({
          isReadingInput: isReading,
          isBusy: !isReading,
          queuedMs: 0,
          listeningOn,
        }),
      stop: () => Promise.resolve(end(143)),
    };
  };
  const machine: Machine = { ...network, isPrivate: true, spawn, close: () => Promise.resolve() };
  return { machine, starts, typed };
}

/** A client that is given its host and port, with these changes. */
export function launchOf(changes: Partial<Launch> = {}): Launch {
  return {
    label: "",
    command: { words: ["bot", "{host}", "{port}"] },
    input: "",
    role: "client",
    ...changes,
  };
}
