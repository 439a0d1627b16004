import * as v from "valibot";
import { PAGE_MESSAGE } from "../messages.ts";

const MAX_ROUND_MINUTES = 240;

/** The browser makes it up, and it is the path of the visitor's own page from then on. */
const secret = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));
const code = v.pipe(v.string(), v.regex(/^\d{4}$/));

export const DOOR_MESSAGE = v.variant("type", [
  v.object({ type: v.literal("enter"), name: v.string(), secret }),
  /** Asks the host for a name that another browser has. */
  v.object({ type: v.literal("claim"), name: v.string(), secret, code }),
]);

export const VISITOR_MESSAGE = v.variant("type", [
  ...PAGE_MESSAGE.options,
  /** A notice has been read. */
  v.object({ type: v.literal("seen") }),
  v.object({ type: v.literal("play"), level: v.string() }),
  v.object({ type: v.literal("seek"), wants: v.boolean() }),
  v.object({ type: v.literal("challenge"), name: v.optional(v.string()) }),
  v.object({ type: v.literal("decline"), name: v.string() }),
  v.object({ type: v.literal("watch"), table: v.optional(v.number()) }),
  /** With no opponent, it gives the port back. `allows` is an address that was turned away. */
  v.object({
    type: v.literal("program"),
    opponent: v.optional(v.string()),
    allows: v.optional(v.string()),
  }),
]);

export const HOST_MESSAGE = v.variant("type", [
  v.object({
    type: v.literal("round"),
    minutes: v.pipe(v.number(), v.minValue(0.1), v.maxValue(MAX_ROUND_MINUTES)),
  }),
  v.object({ type: v.literal("end-round") }),
  v.object({ type: v.literal("remove"), name: v.string() }),
  v.object({ type: v.literal("door"), isOpen: v.boolean() }),
  v.object({ type: v.literal("claim"), code, isGranted: v.boolean() }),
  /** A game or a round's podium. With neither, the projector chooses by itself again. */
  v.object({
    type: v.literal("show"),
    table: v.optional(v.number()),
    round: v.optional(v.number()),
  }),
]);

export type DoorMessage = v.InferOutput<typeof DOOR_MESSAGE>;
export type VisitorMessage = v.InferOutput<typeof VISITOR_MESSAGE>;
export type HostMessage = v.InferOutput<typeof HOST_MESSAGE>;
export type LobbyRequest = v.InferInput<
  typeof DOOR_MESSAGE | typeof VISITOR_MESSAGE | typeof HOST_MESSAGE
>;
