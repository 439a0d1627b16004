import * as v from "valibot";
import { COMMANDS } from "../rules/grid.ts";

export const PAGE_MESSAGE = v.object({ type: v.literal("drive"), command: v.picklist(COMMANDS) });

/** What the page sends. */
export type PageMessage = v.InferOutput<typeof PAGE_MESSAGE>;
