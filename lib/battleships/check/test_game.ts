import { Chart } from "../rules/chart.ts";
import { type Answer, describeMessage, type Message, type Role } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import type { Dialect } from "../rules/wire.ts";
import type { CaseId } from "./cases.ts";
import { within } from "../../common/wait.ts";
import { Endpoint } from "../engine/endpoint.ts";
import { describeFrame } from "../engine/link.ts";
import type { Transport } from "../../net/transport.ts";
import type { Findings } from "../../check/findings.ts";
import { PacedTransport } from "./paced_transport.ts";
import type { Move, Plan } from "./plans.ts";

const MALFORMED_FRAME = Uint8Array.of(5, 3, 99, 1, 1, 6);
const REACTION_WAIT_MS = 1000;

export interface TestGameOptions extends Dialect {
  /** The checker's own role. */
  readonly role: Role;
  /** Who is to start, when the checker is the server. */
  readonly starts: Role;
  readonly timeoutMs: number | undefined;
  readonly trace?: (line: string) => void;
}

/** One game against the program, passing cases as it earns them. Its state explains a failure. */
export class TestGame extends Endpoint {
  readonly plan: Plan;
  /** What we have sent since it last answered. */
  unanswered: Message[] = [];
  /** Our latest shot, until the program has answered it and fired back. */
  move: Move | undefined;
  readonly #transport: PacedTransport;
  readonly #findings: Findings<CaseId>;
  readonly #options: TestGameOptions;

  constructor(
    transport: Transport,
    plan: Plan,
    findings: Findings<CaseId>,
    options: TestGameOptions,
  ) {
    const paced = new PacedTransport(transport);
    super(paced, options);
    this.#transport = paced;
    this.plan = plan;
    this.#findings = findings;
    this.#options = options;
  }

  get frames(): string[] {
    return this.link.recent.map((frame) =>
      describeFrame(frame, frame.direction === "sent" ? "checker" : "program")
    );
  }

  get chart(): Chart {
    return new Chart(this.protocol.shotsBy("you"));
  }

  /** Plays until the game ends or the plan does. Throws the program's {@link PeerError}. */
  async play(): Promise<void> {
    while (true) {
      const { state } = this.protocol;
      if ("winner" in state) return;
      if (state.from === "opponent") await this.#receive();
      else if (state.due === "player") {
        await this.#send({ type: "player", starts: this.#options.starts });
      } else if (
        !await this.#takeTurn(
          state.due === "answer" ? this.plan.defender.answer(state.cell) : undefined,
        )
      ) return;
    }
  }

  /** After the last shot: the program may reveal its fleet if it won, and must then close. */
  async awaitClose(): Promise<void> {
    const { timeoutMs } = this.#options;
    const stray = await this.receiveReveal(timeoutMs);
    if (stray) throw new PeerError(stray);
    await this.receive(timeoutMs).catch((error) => {
      if (!(error instanceof PeerError && error.fault.kind === "closed")) throw error;
    });
  }

  /** Sends a frame of an unknown type, and says what the program did about it. */
  async provoke(): Promise<string> {
    await this.#transport.write(MALFORMED_FRAME);
    const reaction = this.link.peek().then(
      (frame) => frame ? `It sent ${describeMessage(frame.message)}` : "It closed the connection",
      () => "It sent a malformed frame too",
    );
    const deed = await within(REACTION_WAIT_MS, reaction, () => "It kept the connection open");
    return `${deed} after a frame of unknown type. Any reaction is allowed.`;
  }

  /** Sends our answer, if one is due, and our next shot. Gives false if the plan has none. */
  async #takeTurn(answer: Answer | undefined): Promise<boolean> {
    const isLost = answer?.type === "destroyed";
    const move = isLost ? undefined : this.plan.nextMove(this.protocol.shotsBy("you"));
    this.move = move;
    const isJoined = move?.probe === "framing.joined";
    this.#transport.manner = isJoined
      ? "joined"
      : move?.probe === "framing.split"
      ? "split"
      : "apart";
    if (answer) await this.#send(answer);
    if (move) await this.#send({ type: "fire", cell: move.cell });
    return isLost || move !== undefined;
  }

  async #send(message: Message): Promise<void> {
    this.unanswered.push(message);
    await this.send(message);
  }

  async #receive(): Promise<void> {
    const { message, event } = await this.receive(this.#options.timeoutMs);
    this.#credit(message);
    if (event?.type === "shot") this.unanswered = [];
  }

  #credit(message: Message): void {
    const findings = this.#findings;
    findings.pass("framing.markers", "framing.length", "framing.message-type", "start.player");
    if (message.type === "player") return;
    findings.pass(this.protocol.first === "you" ? "start.checker-first" : "start.program-first");
    if (message.type !== "fire") findings.pass("defending.answers");
    if (message.type !== "fire" && this.unanswered.some(({ type }) => type === "sunk")) {
      findings.pass("attacking.sunk");
    }
    if (message.type === "fire" && this.move) {
      findings.pass("attacking.on-board", "attacking.alternates");
    }
    if (message.type === "destroyed") {
      findings.pass("defending.sinking", "defending.wreck-type", "defending.wreck-extent");
      findings.pass("defending.legal-fleet", "ending.destroyed-fleet");
    }
    if (message.type === "fire" || message.type === "destroyed") {
      if (this.move?.probe && !this.move.isPartial) findings.pass(this.move.probe);
      this.move = undefined;
    }
  }
}
