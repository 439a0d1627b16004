import type { Case } from "../../check/findings.ts";
import type { Refusal } from "../rules/message.ts";

const refusedJoin = (refusal: Refusal): Case => ({
  rule: `When JOIN# is answered ${refusal}#, the client does not crash.`,
});
const refusedCommand = (refusal: Refusal): Case => ({
  rule: `When a command is answered ${refusal}#, the client plays on.`,
});
const inSeat = (place: string): Case => ({
  rule: `The client drives its own tank when it is the ${place} to join.`,
});
const among = (players: string): Case => ({ rule: `The client plays in a game of ${players}.` });

/** Every case, in the order of the report. The ids are stable. */
export const CASES = {
  "join.request": { rule: "The client's first message is JOIN#." },
  "join.dialect": { rule: "Open point: which dialect the client speaks.", isOpenPoint: true },
  "join.listening": {
    rule: "Open point: an original client listens before it joins, and goes on listening.",
    isOpenPoint: true,
  },
  "join.full": refusedJoin("PLAYERS_FULL"),
  "join.already-added": refusedJoin("ALREADY_ADDED"),
  "join.already-started": refusedJoin("GAME_ALREADY_STARTED"),
  "join.finished": refusedJoin("GAME_HAS_FINISHED"),

  "messages.commands": { rule: "A command is UP#, RIGHT#, DOWN#, LEFT# or SHOOT#." },
  "messages.merged": { rule: "Messages that arrive in one read are all handled." },
  "messages.split": { rule: "A message that arrives in pieces is put together." },

  "start.plays": { rule: "Once the game has started, the client sends commands that follow it." },
  "start.size": { rule: "Open point: the client plays on a 20×20 map.", isOpenPoint: true },
  "start.seat-2": inSeat("second"),
  "start.seat-3": inSeat("third"),
  "start.seat-4": inSeat("fourth"),
  "start.seat-5": inSeat("fifth"),
  "start.players-1": among("one player"),
  "start.players-2": among("two players"),
  "start.players-3": among("three players"),
  "start.players-4": among("four players"),
  "start.players-5": among("five players"),
  "start.no-bricks": { rule: "The client plays on a map whose list of bricks is empty." },

  "refusals.obstacle": refusedCommand("OBSTACLE"),
  "refusals.cell-occupied": refusedCommand("CELL_OCCUPIED"),
  "refusals.invalid-cell": refusedCommand("INVALID_CELL"),
  "refusals.too-quick": refusedCommand("TOO_QUICK"),
  "refusals.not-started": refusedCommand("GAME_NOT_STARTED_YET"),
  "refusals.request-error": refusedCommand("REQUEST_ERROR"),
  "refusals.not-contestant": {
    rule: "When a command is answered NOT_A_VALID_CONTESTANT#, the client does not crash.",
  },

  "pacing.rate": { rule: "The client leaves about a second between its moves." },
  "pacing.lockstep": {
    rule: "Open point: the client answers each update at once, and so suits games in lockstep.",
    isOpenPoint: true,
  },

  "ending.death": { rule: "When its tank dies, the client does not crash." },
  "ending.finished": { rule: "After GAME_FINISHED#, the client stops, and does not crash." },

  "driving.pile": { rule: "The client fetches a pile of coins that is a few cells away." },
  "driving.water": { rule: "The client keeps out of water that lies on its way to a pile." },
  "driving.wall": { rule: "The client goes round a wall to reach a pile." },
  "driving.expired": { rule: "The client gives up a pile once its lifetime has run out." },
} as const satisfies Record<string, Case>;

export type CaseId = keyof typeof CASES;

export const CASE_IDS = Object.keys(CASES) as CaseId[];
