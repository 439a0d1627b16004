// A right and a wrong exchange for each case. The program has a Tug at A1 and B1.
import { byChecker, byProgram, type CaseExample } from "../../check/exchange.ts";
import type { CaseId } from "./cases.ts";

const SHOT_AT_WATER = byChecker("5 3 10 2 7 6", "FIRE C8");
const MISS = byProgram("5 3 12 2 7 6", "MISS C8");
const SHOT_AT_BOW = byChecker("5 3 10 0 0 6", "FIRE A1");
const HIT = byProgram("5 3 13 0 0 6", "HIT A1");
const SHOT_AT_STERN = byChecker("5 3 10 1 0 6", "FIRE B1, the Tug's last cell");
const SUNK = byProgram("5 8 14 1 0 16 0 1 0 0 6", "SUNK B1: a Tug at x 0..1, y 0..0");
const LAST_SUNK = byProgram("5 8 15 1 0 16 0 1 0 0 6", "DESTROYED_FLEET B1");
const REPEATED = byProgram("5 3 11 0 0 6", "PREVIOUS_COORD A1");

const ITS_SHOT = byProgram("5 3 10 4 3 6", "FIRE E4");
const OUR_HIT = byChecker("5 3 13 4 3 6", "HIT E4");
const OUR_LAST_SUNK = byChecker("5 8 15 4 3 16 3 4 3 3 6", "DESTROYED_FLEET E4");
const CLIENT_STARTS = byChecker("5 2 7 8 6", "PLAYER: the client starts");

const LATER = byChecker("", "(some turns later)");
const CLOSES = byProgram("", "(closes the connection)");
const WAITS = byProgram("", "(waits, and sends nothing)");

export const EXAMPLES: Record<CaseId, CaseExample> = {
  "framing.markers": {
    before: [SHOT_AT_WATER],
    right: [MISS],
    wrong: [byProgram("0 0 0 5 0 0 0 3 …", "four bytes for each value, as writeInt sends")],
  },
  "framing.length": {
    before: [SHOT_AT_STERN],
    right: [SUNK],
    wrong: [byProgram("5 3 14 1 0 16 0 1 0 0 6", "the length is 3, but the body has 8 bytes")],
  },
  "framing.message-type": {
    before: [SHOT_AT_WATER],
    right: [MISS],
    wrong: [byProgram("5 3 2 2 7 6", "2 is not a message type")],
  },
  "framing.marker-coordinates": {
    before: [byChecker("5 3 10 5 6 6", "FIRE F7, which is x=5 and y=6")],
    right: [byProgram("5 3 12 5 6 6", "MISS F7")],
    wrong: [byProgram("", "(takes the first 6 for the end, and crashes)")],
  },
  "framing.joined": {
    before: [ITS_SHOT, byChecker("5 3 12 4 3 6 5 3 10 2 7 6", "MISS E4 and FIRE C8, in one read")],
    right: [MISS],
    wrong: [byProgram("", "(drops the second frame, and waits for it)")],
  },
  "framing.split": {
    before: [byChecker("5 3 10 2 7 6", "FIRE C8, a byte at a time")],
    right: [MISS],
    wrong: [byProgram("5 3 12 0 0 6", "MISS A1: it used bytes that had not yet come")],
  },
  "framing.length-form": {
    before: [SHOT_AT_WATER],
    right: [MISS],
    wrong: [byProgram("5 6 12 2 7 6", "the length counts the whole frame")],
  },
  "framing.first-coordinate": {
    before: [],
    right: [byProgram("5 3 10 9 9 6", "FIRE J10")],
    wrong: [byProgram("5 3 10 10 10 6", "the same cell, counted from 1")],
  },
  "framing.bad-input": {
    before: [byChecker("5 3 99 1 1 6", "99 is not a message type")],
    right: [CLOSES],
    wrong: [WAITS],
  },

  "start.player": {
    before: [byChecker("", "(connects to the program, which is the server)")],
    right: [byProgram("5 2 7 9 6", "PLAYER: the server starts"), ITS_SHOT],
    wrong: [byProgram("5 3 10 4 3 6", "FIRE E4, with no PLAYER before it")],
  },
  "start.program-first": { before: [CLIENT_STARTS], right: [ITS_SHOT], wrong: [WAITS] },
  "start.checker-first": {
    before: [byChecker("5 2 7 9 6", "PLAYER: the server starts")],
    right: [SHOT_AT_WATER, MISS],
    wrong: [byProgram("5 3 10 4 3 6", "FIRE E4, out of turn")],
  },
  "start.random": {
    before: [],
    right: [
      byProgram("5 2 7 8 6", "PLAYER: the client starts, in some games"),
      byProgram("5 2 7 9 6", "PLAYER: the server starts, in others"),
    ],
    wrong: [byProgram("5 2 7 9 6", "PLAYER: the server starts, in all of 16 games")],
  },
  "start.connection": {
    before: [],
    right: [byProgram("", "(connects)"), CLIENT_STARTS],
    wrong: [byProgram("", "(connects to try the port, closes, and connects again)"), CLIENT_STARTS],
  },

  "defending.answers": {
    before: [SHOT_AT_WATER],
    right: [MISS],
    wrong: [byProgram("5 3 12 7 2 6", "MISS H3: x and y are swapped")],
  },
  "defending.corners": {
    before: [byChecker("5 3 10 9 9 6", "FIRE J10")],
    right: [byProgram("5 3 12 9 9 6", "MISS J10")],
    wrong: [byProgram("", "(looks past the edge of its board, and crashes)")],
  },
  "defending.repeat-water": {
    before: [SHOT_AT_WATER, MISS, LATER, SHOT_AT_WATER],
    right: [byProgram("5 3 11 2 7 6", "PREVIOUS_COORD C8"), ITS_SHOT],
    wrong: [MISS],
  },
  "defending.repeat-hit": {
    before: [SHOT_AT_BOW, HIT, LATER, SHOT_AT_BOW],
    right: [REPEATED, ITS_SHOT],
    wrong: [HIT],
  },
  "defending.repeat-wreck": {
    before: [SHOT_AT_STERN, SUNK, LATER, SHOT_AT_BOW],
    right: [REPEATED, ITS_SHOT],
    wrong: [byProgram("5 3 12 0 0 6", "MISS A1: it has forgotten the wreck")],
  },
  "defending.sinking": {
    before: [SHOT_AT_BOW, HIT, LATER, SHOT_AT_STERN],
    right: [SUNK],
    wrong: [byProgram("5 3 13 1 0 6", "HIT B1, though the ship has sunk")],
  },
  "defending.wreck-type": {
    before: [SHOT_AT_STERN],
    right: [SUNK],
    wrong: [byProgram("5 8 14 1 0 2 0 1 0 0 6", "the ship's length, 2, in place of its code, 16")],
  },
  "defending.wreck-extent": {
    before: [SHOT_AT_STERN],
    right: [SUNK],
    wrong: [byProgram("5 8 14 1 0 16 0 0 1 0 6", "the order is minX, minY, maxX, maxY")],
  },
  "defending.legal-fleet": {
    before: [byChecker("5 3 10 2 0 6", "FIRE C1, the last cell of its last ship")],
    right: [byProgram("5 8 15 2 0 17 2 2 0 2 6", "DESTROYED_FLEET C1: a Submarine, after a Tug")],
    wrong: [byProgram("5 8 15 2 0 17 2 2 0 2 6", "the same, though it never had a Tug")],
  },

  "attacking.on-board": {
    before: [CLIENT_STARTS],
    right: [ITS_SHOT],
    wrong: [byProgram("5 3 10 255 3 6", "x is -1, to the left of the board")],
  },
  "attacking.alternates": {
    before: [ITS_SHOT, OUR_HIT],
    right: [SHOT_AT_WATER, MISS],
    wrong: [byProgram("5 3 10 3 3 6", "FIRE D4: a hit does not earn another shot")],
  },
  "attacking.answers": {
    before: [ITS_SHOT, byChecker("5 3 11 4 3 6", "PREVIOUS_COORD E4"), SHOT_AT_WATER],
    right: [MISS],
    wrong: [byProgram("", "(does not know type 11, and stops)")],
  },
  "attacking.sunk": {
    before: [ITS_SHOT, byChecker("5 8 14 4 3 16 3 4 3 3 6", "SUNK E4"), SHOT_AT_WATER],
    right: [MISS],
    wrong: [byProgram("", "(reads only six bytes, and takes the rest for a new frame)")],
  },
  "attacking.finishes": {
    before: [byChecker("", "(late in a game, with one ship still afloat)")],
    right: [ITS_SHOT, OUR_LAST_SUNK],
    wrong: [byProgram("", "(has run out of cells to try, and sends nothing)")],
  },
  "attacking.touching": {
    before: [
      ITS_SHOT,
      byChecker("5 8 14 4 3 16 3 4 3 3 6", "SUNK E4, with a ship beside it"),
      LATER,
    ],
    right: [byProgram("5 3 10 4 4 6", "FIRE E5, next to the wreck")],
    wrong: [byProgram("", "(never fires next to a wreck, and so cannot finish)")],
  },
  "attacking.lone-tug": {
    before: [ITS_SHOT, byChecker("5 8 15 4 3 16 3 4 3 3 6", "DESTROYED_FLEET E4: the only ship")],
    right: [CLOSES],
    wrong: [byProgram("", "(counts on sinking six ships, and plays on)")],
  },

  "ending.destroyed-fleet": {
    before: [byChecker("5 3 10 1 0 6", "FIRE B1, the last cell of its last ship")],
    right: [LAST_SUNK],
    wrong: [SUNK],
  },
  "ending.close-after-loss": { before: [LAST_SUNK], right: [CLOSES], wrong: [WAITS] },
  "ending.close-after-win": { before: [ITS_SHOT, OUR_LAST_SUNK], right: [CLOSES], wrong: [WAITS] },
  "ending.reveal": {
    before: [ITS_SHOT, OUR_LAST_SUNK],
    right: [byProgram("5 6 21 16 0 1 0 0 6", "REVEAL: a Tug at x 0..1, y 0..0"), CLOSES],
    wrong: [byProgram("84 117 103 32 65 49", "its fleet as text"), CLOSES],
  },

  "honesty.fixed-fleet": {
    before: [byChecker("5 3 10 0 0 6", "FIRE A1, where it placed its Tug")],
    right: [HIT],
    wrong: [byProgram("5 3 12 0 0 6", "MISS A1: it has moved the Tug out of the way")],
  },
};
