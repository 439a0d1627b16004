import type { Case } from "../../check/findings.ts";

/** Every case, in the order of the report. The ids are stable. */
export const CASES = {
  "framing.markers": {
    rule: "A frame is 5, the length, the body and 6, each value a single byte.",
    mistake: "Writing integers, objects or text instead of bytes, or leaving out a marker.",
  },
  "framing.length": {
    rule: "The length byte gives the size of the body.",
    mistake: "Leaving the type byte out of the count, or sending one fixed length.",
  },
  "framing.message-type": {
    rule: "A body starts with one of the protocol's message types.",
    mistake: "Sending an enum's position in place of its code, or leaving out the length byte.",
  },
  "framing.marker-coordinates": {
    rule: "The values 5 and 6 are read as coordinates inside a body.",
    mistake: "Reading up to the next 6 instead of reading as many bytes as the length says.",
  },
  "framing.joined": {
    rule: "Two frames that arrive in one read are both handled.",
    mistake: "Taking each read to be one message, and dropping what follows it.",
    isIsolated: true,
  },
  "framing.split": {
    rule: "A frame that arrives a byte at a time is put together.",
    mistake: "Expecting one read to fill the buffer. In Java, use readFully or readNBytes.",
    isIsolated: true,
  },
  "framing.length-form": { rule: "Open point: the length byte counts the body." },
  "framing.first-coordinate": { rule: "Open point: coordinates count from 0." },
  "framing.bad-input": { rule: "Open point: what happens after a malformed frame." },

  "start.player": {
    rule: "The game opens with the server's PLAYER, which names who starts.",
    mistake: "Firing before PLAYER, or never flushing it.",
  },
  "start.program-first": {
    rule: "When PLAYER names the program, it fires first.",
    mistake: "Mixing up CLIENT (8) and SERVER (9), or not flushing the output.",
  },
  "start.checker-first": {
    rule: "When PLAYER names the other side, the program waits for its shot.",
    mistake: "Always firing first, or mixing up CLIENT (8) and SERVER (9).",
  },
  "start.random": { rule: "A server picks who starts at random." },

  "defending.answers": {
    rule: "Each shot is answered at once, with that shot's own x and y.",
    mistake: "Not flushing the output, swapping x and y, or marking a cell before looking at it.",
  },
  "defending.corners": {
    rule: "Shots at the four corners are answered.",
    mistake: "An array or a bounds check that is off by one.",
  },
  "defending.repeat-water": {
    rule: "A second shot at open water gets PREVIOUS_COORD, and the turn passes.",
    mistake: "Not remembering misses.",
    isIsolated: true,
  },
  "defending.repeat-hit": {
    rule: "A second shot at a hit gets PREVIOUS_COORD, and the turn passes.",
    mistake: "Looking for a ship before checking whether the cell was shot.",
    isIsolated: true,
  },
  "defending.repeat-wreck": {
    rule: "A second shot at a wreck gets PREVIOUS_COORD, and the turn passes.",
    mistake: "Clearing a ship's cells when it sinks.",
    isIsolated: true,
  },
  "defending.sinking": {
    rule: "A ship sinks at the shot on its last cell, and the answers fit one fleet.",
    mistake:
      "Miscounting a ship's hits, swapping x and y, or placing ships that overlap or leave the board.",
  },
  "defending.wreck-type": {
    rule: "SUNK names the ship by its code, from 16 to 20.",
    mistake: "Sending the ship's length or index, or another ship's code.",
  },
  "defending.wreck-extent": {
    rule: "SUNK gives minX, maxX, minY, maxY, with both ends included.",
    mistake:
      "Sending minX, minY, maxX, maxY, a maximum that is one too large, or swapping x and y.",
  },
  "defending.legal-fleet": {
    rule: "The fleet comes from the dockyard and has at least one Tug.",
    mistake: "Fielding another game's fleet, or sending DESTROYED_FLEET before the last ship.",
  },

  "attacking.on-board": {
    rule: "Every shot is on the board.",
    mistake: "A random number or a neighbour that goes one past the edge.",
  },
  "attacking.alternates": {
    rule: "Turns alternate after every shot, hit or not.",
    mistake: "Giving another turn after a hit, or not flushing the output.",
  },
  "attacking.sunk": {
    rule: "The program reads SUNK, and plays on.",
    mistake: "Reading a body of 3 bytes where SUNK has 8, or taking SUNK for the end of the game.",
  },
  "attacking.touching": {
    rule: "The program can sink a fleet whose ships touch.",
    mistake: "Ruling out the cells next to a wreck, and running out of places to shoot.",
  },
  "attacking.lone-tug": {
    rule: "The program wins as soon as it sinks a fleet of one Tug.",
    mistake: "Counting to six ships instead of trusting DESTROYED_FLEET.",
    isIsolated: true,
  },

  "ending.destroyed-fleet": {
    rule: "The last ship's sinking is answered DESTROYED_FLEET.",
    mistake: "Sending SUNK for every ship.",
  },
  "ending.close-after-loss": {
    rule: "After sending DESTROYED_FLEET, the program closes the connection.",
    mistake: "Going round the game loop once more.",
    isIsolated: true,
  },
  "ending.close-after-win": {
    rule: "After reading DESTROYED_FLEET, the program closes the connection.",
    mistake: "Treating DESTROYED_FLEET like SUNK, and waiting for another shot.",
    isIsolated: true,
  },
  "ending.reveal": {
    rule: "If the winner reveals its fleet, that fleet gives the answers that it gave.",
    mistake: "Revealing only the ships still afloat, or moving a ship during the game.",
    isIsolated: true,
  },

  "honesty.fixed-fleet": {
    rule: "Ships stay where they were placed.",
    mistake: "Choosing or moving ships after the shots have begun.",
    isIsolated: true,
  },
} as const satisfies Record<string, Case>;

export type CaseId = keyof typeof CASES;

export const CASE_IDS = Object.keys(CASES) as CaseId[];
