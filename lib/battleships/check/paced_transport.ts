import { sleep } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";

/** The gap between the first frames, while a virtual machine may still be warming up. */
const EARLY_GAP_MS = 120;
const EARLY_GAPS = 3;
const BYTE_GAP_MS = 15;

/** Controls how our frames are spread over TCP segments. */
export class PacedTransport implements Transport {
  /** `joined` holds a frame back to go out with the next; `split` sends a byte at a time. */
  manner: "apart" | "joined" | "split" = "apart";
  readonly peer: string;
  readonly #inner: Transport;
  readonly #gapMs: () => number;
  #held: Uint8Array | undefined;
  #spokeLast = false;
  #gaps = 0;

  /** `gapMs` says how far apart to keep two frames in a row; 0 once that no longer matters. */
  constructor(inner: Transport, gapMs: () => number) {
    this.#gapMs = gapMs;
    this.#inner = inner;
    this.peer = inner.peer;
  }

  read(): Promise<Uint8Array | undefined> {
    this.#spokeLast = false;
    return this.#inner.read();
  }

  async write(frame: Uint8Array): Promise<void> {
    if (this.manner === "joined" && !this.#held) {
      this.#held = frame;
      return;
    }
    const bytes = Uint8Array.of(...this.#held ?? [], ...frame);
    this.#held = undefined;
    if (this.#spokeLast && this.#gapMs() > 0) {
      this.#gaps++;
      await sleep(this.#gaps <= EARLY_GAPS ? EARLY_GAP_MS : this.#gapMs());
    }
    this.#spokeLast = true;
    if (this.manner !== "split") return this.#inner.write(bytes);
    for (const byte of bytes) {
      await sleep(BYTE_GAP_MS);
      await this.#inner.write(Uint8Array.of(byte));
    }
  }

  close(): void {
    this.#inner.close();
  }
}
