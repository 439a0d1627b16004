import type { Cell } from "./cell.ts";
import type { Mark } from "./chart.ts";
import type { Answer, Message, Sinking } from "./message.ts";
import type { ShipType } from "./ship.ts";

/** What was due from a peer. `silence`: it was our turn. `nothing`: the game was over. */
export type Expected =
  | { readonly due: "commit" | "player" | "fire" | "opening" | "reveal" | "silence" | "nothing" }
  | { readonly due: "answer"; readonly cell: Cell };

/** Bytes that do not make a valid frame. */
export type FrameFault = Readonly<
  & { bytes: Uint8Array }
  & (
    | { kind: "start-marker" | "message-type" | "starter" }
    | { kind: "length"; type?: Message["type"] }
    | { kind: "end-marker"; type: Message["type"] }
    | { kind: "cell-off-board" | "extent-off-board"; value: number; firstCoordinate: number }
    | { kind: "ship-type"; value: number }
    | { kind: "ship-shape"; ship: ShipType }
  )
>;

/** An answer that cannot be true. */
export type AnswerFault = Readonly<
  | { kind: "wrong-cell"; answer: Answer; target: Cell }
  | { kind: "false-repeat" | "shot-off-wreck" | "no-tug"; answer: Answer }
  | { kind: "missed-repeat" | "hits-left" | "impossible"; answer: Answer; cited: readonly Answer[] }
  | { kind: "extra-ship"; answer: Sinking; cited: readonly Answer[] }
  | { kind: "wreck-not-hit"; answer: Answer; cell: Cell; mark: Mark }
>;

/** What one side did wrong, with the evidence. `fault_text.ts` has the words for it. */
export type Fault =
  | FrameFault
  | AnswerFault
  | Readonly<
    | { kind: "out-of-turn"; message: Message; expected: Expected }
    | { kind: "shot-off-board"; cell: Cell }
    | { kind: "endless"; shots: number }
    | { kind: "illegal-reveal"; problem: string }
    | { kind: "false-reveal"; given: Answer; truth: Answer }
    | { kind: "unexpected-commit" | "moved-ship" }
    | { kind: "no-commit"; message: Message }
    | { kind: "not-opened"; cause: Fault }
    | { kind: "closed"; expected: Expected; partial: Uint8Array }
    | { kind: "timeout"; expected: Expected; partial: Uint8Array; waitedMs: number }
  >;

const RULES = {
  "start-marker": "start-marker",
  "length": "length",
  "message-type": "message-type",
  "end-marker": "end-marker",
  "starter": "starter",
  "cell-off-board": "off-board",
  "shot-off-board": "off-board",
  "ship-type": "ship-type",
  "extent-off-board": "ship-extent",
  "ship-shape": "ship-extent",
  "shot-off-wreck": "ship-extent",
  "extra-ship": "fleet",
  "no-tug": "fleet",
  "out-of-turn": "out-of-turn",
  "wrong-cell": "wrong-cell",
  "false-repeat": "repeat",
  "missed-repeat": "repeat",
  "wreck-not-hit": "contradiction",
  "hits-left": "contradiction",
  "impossible": "contradiction",
  "illegal-reveal": "contradiction",
  "false-reveal": "contradiction",
  "unexpected-commit": "fair-play",
  "no-commit": "fair-play",
  "not-opened": "fair-play",
  "moved-ship": "fair-play",
  "endless": "endless",
  "closed": "closed",
  "timeout": "timeout",
} as const satisfies Record<Fault["kind"], string>;

/** A rule that a peer can break. These names are public, where the kinds of fault are not. */
export type Rule = typeof RULES[Fault["kind"]];

export function ruleOf({ kind }: Fault): Rule {
  return RULES[kind];
}
