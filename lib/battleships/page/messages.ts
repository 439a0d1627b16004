import * as v from "valibot";
import { parsedString } from "../../common/schemas.ts";
import { parseCell } from "../rules/cell.ts";
import { DOCKYARD, parseShip } from "../rules/ship.ts";

export const PAGE_MESSAGE = v.variant("type", [
  v.object({
    type: v.literal("place"),
    ships: v.pipe(v.array(parsedString(parseShip)), v.maxLength(DOCKYARD.length)),
  }),
  v.object({ type: v.literal("fire"), cell: parsedString(parseCell) }),
  v.object({ type: v.literal("rematch"), accept: v.boolean() }),
  /** The result of the previous game has been seen. */
  v.object({ type: v.literal("continue") }),
  v.object({ type: v.literal("leave") }),
]);

/** What the page sends. */
export type PageRequest = v.InferInput<typeof PAGE_MESSAGE>;
/** The same, once checked. */
export type PageMessage = v.InferOutput<typeof PAGE_MESSAGE>;
