// Someone's own program, in a seat that a built-in player would otherwise have.
import { Endpoint } from "../../lib/battleships/engine/endpoint.ts";
import { HiddenFleet, type Player } from "../../lib/battleships/engine/player.ts";
import { REHEARSER } from "../../lib/battleships/operate/rehearser.ts";
import { dialectOf, withDialect } from "../../lib/battleships/referee/dialect.ts";
import type { Cell } from "../../lib/battleships/rules/cell.ts";
import { describeFault } from "../../lib/battleships/rules/fault_text.ts";
import type { Answer, Message } from "../../lib/battleships/rules/message.ts";
import { PeerError } from "../../lib/battleships/rules/peer_error.ts";
import { otherSide, type Side } from "../../lib/battleships/rules/side.ts";
import type { GameEvent } from "../../lib/battleships/rules/view.ts";
import { DEFAULT_PORT } from "../../lib/battleships/rules/wire.ts";
import { Failure } from "../../lib/common/errors.ts";
import { otherRole } from "../../lib/common/role.ts";
import { describeState } from "../../lib/programs/evidence.ts";
import type { Launch } from "../../lib/programs/launch.ts";
import { Launcher, type Meeting } from "../../lib/programs/launcher.ts";
import type { HumanOperator } from "../../lib/programs/operate/human_operator.ts";
import { openMachine } from "../../lib/programs/site.ts";
import { prepareProgram, STARTUP_MS, withOutput } from "../program.ts";
import type { LocalPlayer } from "../local_player.ts";

/** A server chooses who starts, so it is started again until it chooses as the game has. */
const MOST_STARTS = 16;

export interface ProgramSeatOptions {
  /** The folder to build in. */
  readonly scratch: string;
  readonly timeoutMs: number | undefined;
  readonly signal: AbortSignal;
  /** Who can operate it, if it has no AI. */
  readonly person?: HumanOperator;
}

/** `text` is `exec:` and a command, or the path of a project. It is built and tried here. */
export async function openProgramSeat(
  text: string,
  options: ProgramSeatOptions,
): Promise<LocalPlayer> {
  const { scratch, timeoutMs, signal, person } = options;
  const limit = { startupMs: STARTUP_MS, signal };
  const roles = ["client", "server"] as const;
  const how = {
    ...limit,
    usualPort: DEFAULT_PORT,
    roles,
    rehearser: REHEARSER,
    person,
    mayUseDesktop: true,
  };
  const { site, launch: found, isByHand } = await prepareProgram(text, scratch, how);
  const machine = await openMachine(site);
  const launch = isByHand ? found : await withDialect(found, machine, { moveMs: timeoutMs }, limit);
  const launcher = new Launcher(
    launch,
    machine,
    isByHand ? { startupMs: undefined, signal, person } : limit,
  );
  if (isByHand) {
    person?.tell(
      `It has no AI, so the keyboard is yours. Have it play as the ${launch.role}, on localhost and port ${DEFAULT_PORT}.`,
    );
  }
  return {
    newPlayer: () => new ProgramPlayer(launcher, launch, isByHand ? undefined : timeoutMs),
    close: () => launcher.finish().finally(() => machine.close()),
  };
}

/** Passes a game's shots to and from the program, which keeps its own fleet. */
class ProgramPlayer implements Player<HiddenFleet> {
  readonly #launcher: Launcher;
  readonly #launch: Launch;
  readonly #timeoutMs: number | undefined;
  #first: Side = "you";
  #connection: Promise<{ endpoint: Endpoint; meeting: Meeting }> | undefined;
  /** What has been sent to it so far, in order. */
  #sending: Promise<unknown> = Promise.resolve();

  constructor(launcher: Launcher, launch: Launch, timeoutMs: number | undefined) {
    this.#launcher = launcher;
    this.#launch = launch;
    this.#timeoutMs = timeoutMs;
  }

  placeFleet(): HiddenFleet {
    return new HiddenFleet((cell) => {
      this.#send({ type: "fire", cell });
      return this.#receive() as Promise<Answer>;
    });
  }

  async chooseShot(): Promise<Cell> {
    return (await this.#receive() as { cell: Cell }).cell;
  }

  observe(event: GameEvent): void {
    if (event.type === "start") this.#first = event.first;
    if (event.type === "shot" && event.by === "you") this.#send(event.answer);
    if (event.type !== "end") return;
    this.#sending.then(() => this.#connection).then((open) => open?.endpoint.close(), () => {});
  }

  #send(message: Message): void {
    this.#sending = this.#sending.then(async () => (await this.#connect()).endpoint.send(message));
    // The next read reports it.
    this.#sending.catch(() => {});
  }

  async #receive(): Promise<Message> {
    await this.#sending;
    const { endpoint, meeting } = await this.#connect();
    return this.#read(endpoint, meeting);
  }

  /** Its fault is not the opponent's, so it must not pass for a {@link PeerError}. */
  async #read(endpoint: Endpoint, meeting: Meeting): Promise<Message> {
    try {
      return (await endpoint.receive(this.#timeoutMs)).message;
    } catch (error) {
      if (!(error instanceof PeerError)) throw error;
      const state = await meeting.stateAtFault(error.fault.kind === "closed");
      throw new Failure(
        withOutput(describeFault(error.fault, "The program") + describeState(state), state.output),
      );
    }
  }

  #connect(): Promise<{ endpoint: Endpoint; meeting: Meeting }> {
    this.#connection ??= this.#start();
    return this.#connection;
  }

  async #start(): Promise<{ endpoint: Endpoint; meeting: Meeting }> {
    const role = otherRole(this.#launch.role);
    const player: Message = { type: "player", starts: this.#first === "you" ? "client" : "server" };
    for (let starts = 0; starts < MOST_STARTS; starts++) {
      const meeting = await this.#launcher.meet();
      const endpoint = new Endpoint(meeting.transport, { role, ...dialectOf(this.#launch) });
      if (role === "client") await this.#read(endpoint, meeting);
      else await endpoint.send(player);
      if (endpoint.protocol.first === otherSide(this.#first)) return { endpoint, meeting };
      endpoint.close();
    }
    throw new Failure(
      "The program is a server that always has the same side start, and this game needs the other.",
    );
  }
}
