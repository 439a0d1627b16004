import { DIGEST_BYTES, digestOf, inFrames, SALT_BYTES } from "../rules/commitment.ts";
import type { Fleet } from "../rules/fleet.ts";
import { type Answer, describeMessage, type Role } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import { checkRevealedFleet } from "../rules/reveal.ts";
import { DOCKYARD, type Ship } from "../rules/ship.ts";
import type { Link } from "./link.ts";
import { sendReveal } from "./reveal.ts";

/** An opening needs no thought, so it has a limit even in a game that has none. */
const OPENING_WAIT_MS = 5000;

/** One side of the fair-play extension: commit before the first shot, and open after the last. */
export class FairPlay {
  readonly #link: Link;
  readonly #role: Role;
  readonly #timeoutMs: number | undefined;
  // Secret even under --seed: a salt that could be guessed would give the fleet away.
  readonly #salt = [...crypto.getRandomValues(new Uint8Array(SALT_BYTES))];
  readonly #theirDigest: number[] = [];

  constructor(link: Link, role: Role, timeoutMs: number | undefined) {
    this.#link = link;
    this.#role = role;
    this.#timeoutMs = timeoutMs;
  }

  get awaitsCommitment(): boolean {
    return this.#theirDigest.length < DIGEST_BYTES;
  }

  /** Sends our commitment, and waits for the rest of theirs. */
  async commit(fleet: Fleet): Promise<void> {
    const digest = await digestOf(this.#salt, this.#role, fleet.ships);
    for (const message of inFrames("commit", digest)) await this.#link.send(message);
    while (this.awaitsCommitment) await this.receiveCommitment();
  }

  /** Reads one frame of their commitment. */
  async receiveCommitment(): Promise<undefined> {
    const expectation = "COMMIT, since --fair must be on at both ends";
    const message = await this.#link.receive({ expectation }, this.#timeoutMs);
    if (message.type !== "commit") {
      throw new PeerError(
        "fair-play",
        `The opponent sent ${describeMessage(message)} without committing to its fleet. Use ` +
          "--fair at both ends, or at neither.",
      );
    }
    this.#theirDigest.push(...message.bytes);
  }

  /** Opens our commitment and checks theirs. Gives the fleet that they are proved to have had. */
  async open(fleet: Fleet, answers: readonly Answer[]): Promise<Ship[]> {
    await sendReveal(this.#link, fleet);
    for (const message of inFrames("salt", this.#salt)) await this.#link.send(message);
    const { ships, salt } = await this.#readOpening().catch((error) => {
      if (!(error instanceof PeerError)) throw error;
      throw new PeerError(
        "fair-play",
        `The opponent did not open its commitment. ${error.message}`,
      );
    });
    const digest = await digestOf(salt, this.#role === "server" ? "client" : "server", ships);
    if (digest.join() !== this.#theirDigest.join()) {
      throw new PeerError(
        "fair-play",
        "The fleet that the opponent showed is not the one it committed to: it has moved a ship.",
      );
    }
    checkRevealedFleet(ships, answers);
    return ships;
  }

  async #readOpening(): Promise<{ ships: Ship[]; salt: number[] }> {
    const ships: Ship[] = [];
    const salt: number[] = [];
    const awaited = { expectation: "its fleet and its salt" };
    while (salt.length < SALT_BYTES) {
      const message = await this.#link.receive(awaited, this.#timeoutMs ?? OPENING_WAIT_MS);
      if (message.type === "salt") salt.push(...message.bytes);
      else if (message.type === "reveal" && ships.length < DOCKYARD.length) {
        ships.push(message.ship);
      } else throw new PeerError("out-of-turn", `It sent ${describeMessage(message)} instead.`);
    }
    return { ships, salt };
  }
}
