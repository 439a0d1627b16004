// A right and a wrong exchange for each case, in the documented dialect unless it says otherwise.
import { byChecker, byProgram, type CaseExample } from "../../check/exchange.ts";
import type { Refusal } from "../rules/message.ts";
import type { CaseId } from "./cases.ts";

const JOIN = byProgram("JOIN#");
const SEATED = byChecker("S:P1:0,0:0#", "it is P1, at 0,0 and facing north");
const UPDATE = byChecker("G:P1;0,0;1;0;100;0;0:4,4,0#", "it is at 0,0 and facing east");
const PILE = byChecker("C:3,0:9000:1500#", "a pile at 3,0 for 9 s");
const DRIVES = byProgram("RIGHT#");
const CRASHES = byProgram("", "(stops with an exception)");
const QUITS = byProgram("", "(stops quietly, or waits)");
const SILENT = byProgram("", "(sends nothing)");

const refusedJoin = (refusal: Refusal): CaseExample => ({
  before: [JOIN, byChecker(`${refusal}#`)],
  right: [QUITS],
  wrong: [CRASHES],
});

const refusedCommand = (refusal: Refusal): CaseExample => ({
  before: [DRIVES, byChecker(`${refusal}#`), UPDATE],
  right: [byProgram("DOWN#", "it plays on")],
  wrong: [CRASHES],
});

const inSeat = (seat: number, cell: string): CaseExample => ({
  before: [JOIN, byChecker(`S:P${seat}:${cell}:0#`, `it is P${seat}`)],
  right: [byProgram("", `(steers by P${seat}'s entry in each update)`)],
  wrong: [byProgram("", "(steers by the first entry, which is P1's)")],
});

const CORNERS = ["0,0", "0,9", "9,0", "9,9", "5,5"];

function among(players: number): CaseExample {
  const tanks = CORNERS.slice(0, players).map((cell, n) => `P${n + 1};${cell};0;0;100;0;0`);
  return {
    before: [byChecker(`G:${tanks.join(":")}:4,4,0#`)],
    right: [DRIVES],
    wrong: [byProgram("", "(expects some other number of tanks, and crashes)")],
  };
}

export const EXAMPLES: Record<CaseId, CaseExample> = {
  "join.request": { before: [], right: [JOIN], wrong: [byProgram("JOIN", "the # is missing")] },
  "join.dialect": {
    before: [],
    right: [byProgram("JOIN#", "it keeps the connection open"), SEATED],
    wrong: [byProgram("JOIN#", "it closes, and is answered on port 7000")],
  },
  "join.listening": {
    before: [],
    right: [byProgram("", "(listens on port 7000)"), JOIN],
    wrong: [JOIN, byProgram("", "(only then listens, so the answer could be lost)")],
  },
  "join.full": refusedJoin("PLAYERS_FULL"),
  "join.already-added": refusedJoin("ALREADY_ADDED"),
  "join.already-started": refusedJoin("GAME_ALREADY_STARTED"),
  "join.finished": refusedJoin("GAME_HAS_FINISHED"),

  "messages.commands": {
    before: [UPDATE],
    right: [DRIVES],
    wrong: [byProgram("EAST#", "there is no such command")],
  },
  "messages.merged": {
    before: [byChecker("L:5,5:9000#C:3,0:9000:1500#", "two messages in one read")],
    right: [byProgram("RIGHT#", "it has seen the pile")],
    wrong: [byProgram("", "(reads as far as the first #, and drops the rest)")],
  },
  "messages.split": {
    before: [byChecker("G:P1;0,0;1;0;1", "one read"), byChecker("00;0;0:4,4,0#", "the next")],
    right: [DRIVES],
    wrong: [byProgram("", "(takes the first read for a whole message, and crashes)")],
  },

  "start.plays": { before: [JOIN, SEATED, UPDATE], right: [DRIVES], wrong: [SILENT] },
  "start.size": {
    before: [byChecker("C:17,4:9000:1500#", "a pile in column 17")],
    right: [DRIVES],
    wrong: [byProgram("", "(has room for only 10 columns, and crashes)")],
  },
  "start.seat-2": inSeat(2, CORNERS[1]!),
  "start.seat-3": inSeat(3, CORNERS[2]!),
  "start.seat-4": inSeat(4, CORNERS[3]!),
  "start.seat-5": inSeat(5, CORNERS[4]!),
  "start.players-1": among(1),
  "start.players-2": among(2),
  "start.players-3": among(3),
  "start.players-4": among(4),
  "start.players-5": among(5),
  "start.no-bricks": {
    before: [byChecker("I:P1;0,0;0::2,2:3,3#", "no bricks, one stone and one pool")],
    right: [DRIVES],
    wrong: [byProgram("", "(reads the empty list as a cell, and crashes)")],
  },

  "refusals.obstacle": refusedCommand("OBSTACLE"),
  "refusals.cell-occupied": refusedCommand("CELL_OCCUPIED"),
  "refusals.invalid-cell": refusedCommand("INVALID_CELL"),
  "refusals.too-quick": refusedCommand("TOO_QUICK"),
  "refusals.not-started": refusedCommand("GAME_NOT_STARTED_YET"),
  "refusals.request-error": refusedCommand("REQUEST_ERROR"),
  "refusals.not-contestant": {
    before: [DRIVES, byChecker("NOT_A_VALID_CONTESTANT#")],
    right: [QUITS],
    wrong: [CRASHES],
  },

  "pacing.rate": {
    before: [DRIVES],
    right: [byProgram("RIGHT#", "a second later")],
    wrong: [byProgram("RIGHT#", "at once, and again and again"), byChecker("TOO_QUICK#")],
  },
  "pacing.lockstep": {
    before: [UPDATE],
    right: [byProgram("RIGHT#", "at once")],
    wrong: [byProgram("RIGHT#", "when a timer of its own says so")],
  },

  "ending.death": {
    before: [DRIVES, byChecker("DEAD#"), byChecker("G:P1;1,0;1;0;0;0;0:4,4,0#", "its health is 0")],
    right: [QUITS],
    wrong: [CRASHES],
  },
  "ending.finished": {
    before: [byChecker("GAME_FINISHED#")],
    right: [QUITS],
    wrong: [byProgram("RIGHT#", "it goes on sending")],
  },

  "driving.pile": {
    before: [UPDATE, PILE],
    right: [byProgram("RIGHT#", "three times")],
    wrong: [byProgram("DOWN#", "it never comes to the pile")],
  },
  "driving.water": {
    before: [UPDATE, PILE, byChecker("", "(there is water at 1,0)")],
    right: [byProgram("DOWN#", "it goes round")],
    wrong: [DRIVES, byChecker("DEAD#")],
  },
  "driving.wall": {
    before: [UPDATE, PILE, byChecker("", "(there is stone at 1,0)")],
    right: [byProgram("DOWN#", "it goes round")],
    wrong: [byProgram("RIGHT#", "again and again"), byChecker("OBSTACLE#")],
  },
  "driving.expired": {
    before: [
      byChecker("C:9,0:2000:1500#", "a pile for 2 s"),
      byChecker("C:0,4:30000:900#", "another, later"),
    ],
    right: [byProgram("DOWN#", "it makes for the second")],
    wrong: [byProgram("RIGHT#", "it drives on to where the first was")],
  },
};
