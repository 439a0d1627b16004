// A tank client in memory, which plays correctly unless it is given other habits.
import type { Subject } from "../../../../lib/check/subject.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import { QueuedListener } from "../../../../lib/net/network.ts";
import { memoryTransports, type Transport } from "../../../../lib/net/transport.ts";
import { CrashLog } from "../../../../lib/programs/crash_log.ts";
import type { ProgramState } from "../../../../lib/programs/evidence.ts";
import { TextStream, writeText } from "../../../../lib/tank/engine/text_stream.ts";
import type { Dialect, ServerMessage } from "../../../../lib/tank/rules/message.ts";
import { isAlive, ownTank, type Scene } from "../../../../lib/tank/rules/scene.ts";
import { Tracker } from "../../../../lib/tank/rules/tracker.ts";
import { parseMessage } from "../../../../lib/tank/rules/wire.ts";
import { routeTo } from "../../../../players/tank/ai/route_to.ts";

export interface Habits {
  readonly dialect?: Dialect;
  /** The text that it sends for a word such as `JOIN` or `UP`. */
  readonly spell?: (word: string) => string;
  /** What it takes a message to be. If this throws, the client crashes. */
  readonly hear?: (message: ServerMessage) => ServerMessage | undefined;
  /** How a crash leaves it, in place of an exception. */
  readonly crashesAs?: Partial<ProgramState>;
  /** The arena as it sees it when it chooses a command. */
  readonly see?: (scene: Scene) => Scene;
  /** Whether it takes each read for one message, and drops a read that is more or less. */
  readonly readsOnce?: boolean;
  /** It sends by its own clock, and not after each update. */
  readonly periodMs?: number;
  /** In the original dialect, how long after joining it starts to listen. */
  readonly listensAfterMs?: number;
  /** In the original dialect, how long it takes over a message. One that comes meanwhile is lost. */
  readonly busyMs?: number;
  /** In the original dialect, how long it stops listening once it has the map. */
  readonly loadsMapMs?: number;
  /** When a side thread throws, which does it no harm. */
  readonly sideThreadFailsAtMs?: number;
  /** Whether it lives on after an exception in `hear`, and whether it prints that. */
  readonly survives?: "loudly" | "quietly";
  /** Whether such an exception ends only the thread that reads, and whether it prints that. */
  readonly losesReader?: "loudly" | "quietly";
  /** The messages over which it catches and prints the exception that `hear` would end it with. */
  readonly grumblesAt?: (message: ServerMessage) => boolean;
  /** It exits quietly after so many commands. */
  readonly quitsAfter?: number;
  /** What it sends, in turn, while it knows of no pile. */
  readonly idles?: readonly string[];
  /** How long the machine has kept it waiting. */
  readonly heldUpMs?: number;
}

/** A trace as Python prints it, from the frame that caught it to the one that threw it. */
const trace = (type: string, ...frames: [string, number][]) =>
  `Traceback (most recent call last):\n${
    frames.map(([file, line]) => `  File "${file}", line ${line}, in f\n`).join("")
  }${type}\n`;

const CAUGHT = trace("IndexError", ["bot.py", 20], ["bot.py", 7]);
const UNCAUGHT = trace("IndexError", ["bot.py", 99], ["bot.py", 7]);
const IN_READER = trace("IndexError", ["threading.py", 1], ["bot.py", 7]);
const IN_WINDOW = trace("TclError", ["threading.py", 1], ["window.py", 3]);

class FakeClient {
  readonly crashes = new CrashLog();
  readonly listener = new QueuedListener(0, () => {});
  readonly transport: Transport;
  state: ProgramState = { output: [] };
  readonly #own: Transport;
  readonly #habits: Habits;
  readonly #dialect: Dialect;
  readonly #tracker = new Tracker();
  #listensAt: number;
  #busyUntil = 0;
  #isReading = true;
  #commands = 0;

  constructor(habits: Habits) {
    this.#habits = habits;
    this.#listensAt = performance.now() + (habits.listensAfterMs ?? 0);
    this.#dialect = habits.dialect ?? "documented";
    [this.transport, this.#own] = memoryTransports(["client", "checker"]);
    writeText(this.#own, this.#spell("JOIN"));
    if (this.#dialect === "original") this.#own.close();
    else this.#read(this.#own);
    if (habits.periodMs) this.#actEvery(habits.periodMs);
    if (habits.sideThreadFailsAtMs === undefined) return;
    sleep(habits.sideThreadFailsAtMs).then(() => this.#print(IN_WINDOW));
  }

  callBack(): Transport | undefined {
    const now = performance.now();
    if (this.state.exit || now < this.#listensAt) return undefined;
    const [theirs, ours] = memoryTransports(["client", "checker"]);
    if (now < this.#busyUntil) return theirs;
    this.#busyUntil = now + (this.#habits.busyMs ?? 0);
    this.#read(ours);
    return theirs;
  }

  exit(state: Partial<ProgramState> = {}) {
    if (!this.state.exit) this.state = { ...this.state, exit: { code: 0, signal: null }, ...state };
    this.#own.close();
  }

  async #read(transport: Transport) {
    const stream = new TextStream(transport, Infinity);
    while (!this.state.exit) {
      if (this.#habits.readsOnce) {
        stream.unread = "";
        await stream.more();
        if (!stream.hasEnded && !/^[^#]*#$/.test(stream.unread)) continue;
      }
      const text = await stream.next();
      if (text === undefined) return;
      this.#hear(text);
    }
  }

  #print(text: string) {
    if (!this.state.exit) this.crashes.add(text, "stderr");
  }

  #hear(text: string) {
    const { hear = (message) => message, periodMs, grumblesAt } = this.#habits;
    if (!this.#isReading || this.state.exit) return;
    try {
      const parsed = parseMessage(text, this.#dialect);
      if (grumblesAt?.(parsed)) this.#print(CAUGHT);
      const message = hear(parsed);
      if (message) this.#tracker.hear(message, performance.now());
      if (message?.type === "welcome") {
        this.#listensAt = performance.now() + (this.#habits.loadsMapMs ?? 0);
      }
      if (message?.type === "finished") this.exit();
      if (message?.type === "update" && !periodMs) this.#act();
    } catch {
      const { survives, losesReader, crashesAs } = this.#habits;
      if (survives === "loudly") this.#print(CAUGHT);
      if (losesReader === "loudly") this.#print(IN_READER);
      this.#isReading = !losesReader;
      if (survives || losesReader) return;
      if (!crashesAs) this.#print(UNCAUGHT);
      this.exit(crashesAs ?? { exit: { code: 1, signal: null }, output: ["Traceback"] });
    }
  }

  async #actEvery(periodMs: number) {
    while (!this.state.exit) {
      await sleep(periodMs);
      this.#act();
    }
  }

  /** Heads for the nearest pile, and shoots while there is none. */
  #act() {
    const scene = this.#habits.see?.(this.#tracker.scene) ?? this.#tracker.scene;
    const me = ownTank(scene);
    if (this.state.exit || scene.phase !== "playing" || !me || !isAlive(me)) return;
    const routes = scene.items.map((item) => routeTo(scene, me, item) ?? [])
      .filter((route) => route.length > 0).sort((a, b) => a.length - b.length);
    const { idles = ["shoot"], quitsAfter } = this.#habits;
    const command = routes[0]?.[0] ?? idles[this.#commands % idles.length]!;
    const text = this.#spell(command.toUpperCase());
    if (++this.#commands === quitsAfter) sleep(1).then(() => this.exit());
    if (this.#dialect === "documented") return void writeText(this.#own, text);
    const [theirs, ours] = memoryTransports(["client", "checker"]);
    writeText(ours, text);
    ours.close();
    this.listener.offer(theirs);
  }

  #spell(word: string) {
    return this.#habits.spell?.(word) ?? `${word}#`;
  }
}

export function fakeClient(habits: Habits = {}): Subject {
  return {
    role: "client",
    isManual: false,
    async visit(play) {
      const client = new FakeClient(habits);
      try {
        return await play({
          transport: client.transport,
          listener: client.listener,
          callBack: () => Promise.resolve(client.callBack()),
          async stateAtFault(mayHaveExited) {
            await sleep(mayHaveExited && !client.state.exit ? 500 : 1);
            const thrown = client.crashes.list({ hasExited: client.state.exit !== undefined });
            return {
              ...client.state,
              crash: thrown.at(-1),
              thrown,
              heldUpMs: habits.heldUpMs ?? 0,
            };
          },
        });
      } finally {
        client.exit();
        await client.listener.close();
      }
    },
  };
}
