import * as v from "valibot";
import { COMMANDS } from "../rules/grid.ts";

const command = v.picklist(COMMANDS);

export const PAGE_MESSAGE = v.variant("type", [
  v.object({ type: v.literal("drive"), command }),
  // Sent again and again while a key or button stays down.
  v.object({ type: v.literal("hold"), command }),
  v.object({ type: v.literal("release") }),
  v.object({ type: v.literal("again"), accept: v.boolean() }),
]);

/** What the page sends. */
export type PageMessage = v.InferOutput<typeof PAGE_MESSAGE>;
