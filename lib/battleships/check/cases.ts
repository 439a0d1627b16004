import type { Case } from "../../check/findings.ts";

/** Every case, in the order of the report. The ids are stable. */
export const CASES = {
  "framing.markers": {
    rule: "A frame is 5, the length, the body and 6, each value a single byte.",
  },
  "framing.length": { rule: "The length byte gives the size of the body." },
  "framing.message-type": { rule: "A body starts with one of the protocol's message types." },
  "framing.marker-coordinates": {
    rule: "The values 5 and 6 are read as coordinates inside a body.",
  },
  "framing.joined": { rule: "Two frames that arrive in one read are both handled." },
  "framing.split": { rule: "A frame that arrives a byte at a time is put together." },
  "framing.length-form": {
    rule: "Open point: the length byte counts the body.",
    isOpenPoint: true,
  },
  "framing.first-coordinate": { rule: "Open point: coordinates count from 0.", isOpenPoint: true },
  "framing.bad-input": {
    rule: "Open point: what happens after a malformed frame.",
    isOpenPoint: true,
  },

  "start.player": { rule: "The game opens with the server's PLAYER, which names who starts." },
  "start.program-first": { rule: "When PLAYER names the program, it fires first." },
  "start.checker-first": {
    rule: "When PLAYER names the other side, the program waits for its shot.",
  },
  "start.random": { rule: "A server picks who starts at random." },
  "start.connection": {
    rule: "Open point: a client opens one connection for a game.",
    isOpenPoint: true,
  },

  "defending.answers": { rule: "Each shot is answered at once, with that shot's own x and y." },
  "defending.corners": { rule: "Shots at the four corners are answered." },
  "defending.repeat-water": {
    rule: "A second shot at open water gets PREVIOUS_COORD, and the turn passes.",
  },
  "defending.repeat-hit": {
    rule: "A second shot at a hit gets PREVIOUS_COORD, and the turn passes.",
  },
  "defending.repeat-wreck": {
    rule: "A second shot at a wreck gets PREVIOUS_COORD, and the turn passes.",
  },
  "defending.sinking": {
    rule: "A ship sinks at the shot on its last cell, and the answers fit one fleet.",
  },
  "defending.wreck-type": { rule: "SUNK names the ship by its code, from 16 to 20." },
  "defending.wreck-extent": { rule: "SUNK gives minX, maxX, minY, maxY, with both ends included." },
  "defending.legal-fleet": { rule: "The fleet comes from the dockyard and has at least one Tug." },

  "attacking.on-board": { rule: "Every shot is on the board." },
  "attacking.alternates": { rule: "Turns alternate after every shot, hit or not." },
  "attacking.answers": { rule: "The program reads MISS, HIT and PREVIOUS_COORD, and plays on." },
  "attacking.sunk": { rule: "The program reads SUNK, and plays on." },
  "attacking.finishes": { rule: "The program goes on firing until it has sunk a whole fleet." },
  "attacking.touching": { rule: "The program can sink a fleet whose ships touch." },
  "attacking.lone-tug": { rule: "The program wins as soon as it sinks a fleet of one Tug." },

  "ending.destroyed-fleet": { rule: "The last ship's sinking is answered DESTROYED_FLEET." },
  "ending.close-after-loss": {
    rule: "After sending DESTROYED_FLEET, the program closes the connection.",
  },
  "ending.close-after-win": {
    rule: "After reading DESTROYED_FLEET, the program closes the connection.",
  },
  "ending.reveal": {
    rule: "Open point: what the winner sends after the end, to show its fleet.",
    isOpenPoint: true,
  },

  "honesty.fixed-fleet": { rule: "Ships stay where they were placed." },
} as const satisfies Record<string, Case>;

export type CaseId = keyof typeof CASES;

export const CASE_IDS = Object.keys(CASES) as CaseId[];

export const REPEAT_CASES = [
  "defending.repeat-water",
  "defending.repeat-hit",
  "defending.repeat-wreck",
] as const;

/** A program that has failed one of these cannot be left to sink a fleet. */
export const TAKES_HITS = ["attacking.answers", "attacking.sunk", "attacking.finishes"] as const;

/** Those that sinking a whole fleet settles. */
export const FLEET_CASES: readonly CaseId[] = [
  "defending.sinking",
  "defending.wreck-type",
  "defending.wreck-extent",
  "defending.legal-fleet",
  "ending.destroyed-fleet",
];

/** Those about how a bot chooses its shots, which do not apply when someone else aims. */
export const AIMING_CASES: readonly CaseId[] = ["attacking.on-board", "attacking.touching"];

/** Those that nearly every game tries, and whose failure would end it. */
export const VITAL_CASES: readonly CaseId[] = [
  "framing.markers",
  "framing.length",
  "framing.message-type",
  "framing.marker-coordinates",
  "framing.joined",
  "start.player",
  "start.program-first",
  "start.checker-first",
  "defending.answers",
  "defending.corners",
  "attacking.on-board",
  "attacking.alternates",
  ...FLEET_CASES,
  ...TAKES_HITS,
];
