// Ways in which programs write values other than as single bytes.
import type { Visit } from "../../check/subject.ts";
import { within } from "../../common/wait.ts";
import { encodeFrame, START_MESSAGE } from "../rules/wire.ts";

const REPLY_WAIT_MS = 1000;
const PLAYER = [...encodeFrame({ type: "player", starts: "client" })];

export interface Encoding {
  /** In words that follow "It writes". */
  readonly description: string;
  readonly encode: (values: readonly number[]) => number[];
}

const wide = (zeros: number) => (values: readonly number[]): number[] =>
  values.flatMap((value) => [...Array(zeros).fill(0), value]);

export const ENCODINGS: readonly Encoding[] = [
  { description: "four bytes for each value, as writeInt does, where one is due", encode: wide(3) },
  { description: "two bytes for each value, as writeChar does, where one is due", encode: wide(1) },
  {
    description: "numbers as text, where raw bytes are due",
    encode: (values) => [...new TextEncoder().encode(`${values.join(" ")}\n`)],
  },
];

/** The encoding in which these bytes open with START_MESSAGE. */
export function encodingOf(bytes: Uint8Array): Encoding | undefined {
  return ENCODINGS.find(({ encode }) => {
    const opening = encode([START_MESSAGE]).filter((byte) => byte !== "\n".charCodeAt(0));
    return opening.every((byte, index) => bytes[index] === byte);
  });
}

/** Sends PLAYER to a client in this encoding, and gives its reply if that is in the same one. */
export async function replyIn(
  encoding: Encoding,
  { transport }: Visit,
): Promise<Uint8Array | undefined> {
  const reply: number[] = [];
  async function readOpening(): Promise<void> {
    while (reply.length < 4) {
      const bytes = await transport.read();
      if (!bytes) return;
      reply.push(...bytes);
    }
  }
  await transport.write(Uint8Array.from(encoding.encode(PLAYER)));
  await within(REPLY_WAIT_MS, readOpening(), () => {});
  transport.close();
  const bytes = Uint8Array.from(reply);
  return encodingOf(bytes) === encoding ? bytes : undefined;
}
