import type { Findings } from "../../check/findings.ts";
import { Finished } from "../../common/errors.ts";
import type { Role } from "../../common/role.ts";
import { within } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";
import { Endpoint, type Received } from "../engine/endpoint.ts";
import { describeFrame, type Link, type LinkOptions } from "../engine/link.ts";
import { HiddenFleet, type Player } from "../engine/player.ts";
import { type TurnOptions, Turns } from "../engine/turns.ts";
import { type Cell, CELLS, indexOf } from "../rules/cell.ts";
import { Chart } from "../rules/chart.ts";
import type { Fault } from "../rules/fault.ts";
import { type Answer, isAnswer, type Message } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import type { ProtocolEvent } from "../rules/protocol.ts";
import { type Dialect, encodeFrame, END_MESSAGE, START_MESSAGE } from "../rules/wire.ts";
import type { Allowances } from "./allowances.ts";
import type { CaseId } from "./cases.ts";
import { casesShownBy, endsTurn } from "./credit.ts";
import type { Hands } from "./hands.ts";
import { PacedTransport } from "./paced_transport.ts";
import type { Move, Plan } from "./plans.ts";
import { inferStarter, playPast } from "./play_past.ts";
import type { ShotInDoubt } from "./repairs.ts";

/** How long a program is watched, once, to learn whether it takes a turn that is not its own. */
const EXTRA_TURN_MS = 1000;
/** This many repeated shots in a row, with a quarter of the board untried, are not bad luck. */
const STUCK_SHOTS = 100;

export interface TestGameOptions extends Dialect, TurnOptions, Pick<LinkOptions, "trace"> {
  /** The checker's own role. */
  readonly role: Role;
  readonly findings: Findings<CaseId>;
  readonly allowances: Allowances;
  /** Gives the hands that operate the program, if we started it. */
  readonly handsFor: (link: Link) => Hands | undefined;
  /** Told of a fault that may be played past, before anything changes. False ends the game. */
  readonly onFault: (fault: Fault, game: TestGame) => Promise<boolean>;
}

/**
 * One game against the program. It passes cases as the program earns them, and plays past the
 * faults that it can. Its state explains a failure.
 */
export class TestGame implements Player<HiddenFleet> {
  readonly endpoint: Endpoint;
  readonly transport: PacedTransport;
  readonly hands: Hands | undefined;
  /** What we have sent since it last answered. */
  unanswered: Message[] = [];
  /** Our latest shot, until the program has answered it and fired back. */
  move: Move | undefined;
  /** Whether we have gone along with its idea of whose turn it is. */
  hasYielded = false;

  constructor(inner: Transport, readonly plan: Plan, readonly options: TestGameOptions) {
    const { allowances } = options;
    const transport = new PacedTransport(inner, () => allowances.frameGapMs);
    this.transport = transport;
    this.endpoint = new Endpoint({
      peer: inner.peer,
      read: () => transport.read(),
      write: (frame) => transport.write(allowances.disguised(frame)),
      close: () => transport.close(),
    }, options);
    this.hands = options.handsFor(this.endpoint.link);
  }

  /** What its answers so far say of its fleet. */
  get chart(): Chart {
    return new Chart(this.endpoint.protocol.shotsBy("you"));
  }

  /** Present while its answer is due. */
  get question(): ShotInDoubt | undefined {
    const { protocol: { expected }, dialect: { firstCoordinate } } = this.endpoint;
    return expected.due === "answer"
      ? { chart: this.chart, target: expected.cell, firstCoordinate }
      : undefined;
  }

  /** A marker's value in a body that we have sent since the program last spoke; 6 before 5. */
  get markerSent(): number | undefined {
    return this.#markerIn(this.unanswered);
  }

  get frames(): string[] {
    return this.endpoint.link.recent.map((frame) =>
      describeFrame(frame, frame.direction === "sent" ? "checker" : "program")
    );
  }

  /** Plays until the game ends or the plan does. Throws a {@link PeerError} that ends it sooner. */
  async play(): Promise<void> {
    const { protocol, link } = this.endpoint;
    if (this.options.allowances.hasOwnOpening) await inferStarter(this);
    const send = (message: Message) => this.#send(message);
    const receive = () => this.#receive();
    await new Turns(this, { protocol, link, send, receive }, this.options).playUntilFinished();
    this.hands?.endGame();
  }

  placeFleet(): HiddenFleet {
    return new HiddenFleet((cell) => {
      const answer = this.plan.defender.answer(cell);
      // The next shot is chosen now, since the cases about framing send both frames their way.
      this.move = answer.type === "destroyed" ? undefined : this.#nextMove(answer);
      if (this.move?.probe === "framing.joined") this.transport.manner = "joined";
      if (this.move?.probe === "framing.split") this.transport.manner = "split";
      return answer;
    });
  }

  chooseShot(): Cell {
    if (!this.unanswered.some(isAnswer)) this.move = this.#nextMove();
    if (!this.move) throw new Finished();
    return this.move.cell;
  }

  /** A probe goes only with an answer that is known to be harmless, so that a failure has one cause. */
  #nextMove(answer?: Answer): Move | undefined {
    const isMarkerRisk = answer && this.#markerIn([answer]) &&
      !this.options.findings.passed("framing.marker-coordinates");
    const mayProbe = answer?.type === "miss" || answer?.type === "repeat";
    return this.plan.nextMove(this.endpoint.protocol.shotsBy("you"), mayProbe && !isMarkerRisk);
  }

  #markerIn(messages: readonly Message[]): number | undefined {
    const { allowances } = this.options;
    const frames = messages.map((message) => encodeFrame(message, this.endpoint.dialect));
    const bytes = frames.flatMap((frame) => [...allowances.disguised(frame).subarray(3, -1)]);
    return [END_MESSAGE, START_MESSAGE].find((marker) => bytes.includes(marker));
  }

  #refuseEndlessGame(): void {
    const shots = this.endpoint.protocol.shotsBy("opponent");
    const isStuck = shots.length > STUCK_SHOTS &&
      shots.slice(-STUCK_SHOTS).every(({ type }) => type === "repeat") &&
      new Set(shots.map(({ cell }) => indexOf(cell))).size < 0.75 * CELLS.length;
    if (isStuck) throw new PeerError({ kind: "endless", shots: shots.length });
  }

  async #send(message: Message): Promise<ProtocolEvent | undefined> {
    if (message.type === "fire") await this.hands?.awaitSetUp();
    this.unanswered.push(message);
    const event = await this.endpoint.send(message);
    if (message.type === "fire") this.transport.manner = "apart";
    else this.#refuseEndlessGame();
    await this.#followTurnHabit("checker", message);
    return event;
  }

  /** A wrong message is replaced by what the program meant, where the game can go on with that. */
  async #receive(): Promise<Partial<Received>> {
    const { timeoutMs } = this.options;
    const isShotDue = this.endpoint.protocol.expected.due === "fire";
    const spentMs = await this.hands?.awaitMessage(isShotDue, timeoutMs) === false ? timeoutMs : 0;
    const received = await this.endpoint.receive(timeoutMs, spentMs).catch(async (error) => {
      if (!(error instanceof PeerError)) throw error;
      return { message: await playPast(error, this, (fault) => this.options.onFault(fault, this)) };
    });
    const { message } = received;
    if (!message) return received;
    this.hands?.hear(message);
    this.options.allowances.hear(message);
    this.options.findings.pass(...casesShownBy(message, this));
    this.unanswered = [];
    if (endsTurn(message)) this.move = undefined;
    await this.#followTurnHabit("program", message);
    return received;
  }

  /** Once it has failed a case about turns, we learn when it takes or leaves one, and go along. */
  async #followTurnHabit(sender: "checker" | "program", { type }: Message): Promise<void> {
    const { allowances: { hasTurnHabits, turnHabits }, findings, timeoutMs } = this.options;
    const { protocol, link } = this.endpoint;
    const { state } = protocol;
    if (!hasTurnHabits || type === "miss" || state.due !== "fire") return;
    const event = type === "player" ? protocol.first! : `${sender} ${type}`;
    if (!turnHabits.has(event)) {
      const isItsTurn = state.from === "opponent";
      const waitMs = isItsTurn ? timeoutMs : EXTRA_TURN_MS;
      const speaks = await this.hands?.awaitMessage(true, waitMs) ??
        await within(waitMs, link.peek().then(() => true, () => true), () => false);
      turnHabits.set(event, speaks !== isItsTurn);
    }
    if (!turnHabits.get(event)) return;
    this.hasYielded = true;
    const hasFired = event.startsWith("program");
    const { probe, isPartial } = this.move ?? {};
    if (probe && event === "program repeat") findings.block([probe], "It keeps the turn here too.");
    else if (probe && hasFired && !isPartial) findings.pass(probe);
    protocol.passTurn();
  }
}
