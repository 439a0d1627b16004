import * as v from "valibot";
import { parseCell } from "../battleships/rules/cell.ts";
import { DOCKYARD, parseShip } from "../battleships/rules/ship.ts";
import { InputError } from "../common/errors.ts";
import { parsedString, parseJson } from "../common/json_lines.ts";
import { printable } from "../common/text.ts";
import { COMMANDS } from "../tank/rules/grid.ts";

const PAGE_MESSAGE = v.variant("type", [
  v.object({
    type: v.literal("place"),
    ships: v.pipe(v.array(parsedString(parseShip)), v.maxLength(DOCKYARD.length)),
  }),
  v.object({ type: v.literal("fire"), cell: parsedString(parseCell) }),
  v.object({ type: v.literal("rematch"), accept: v.boolean() }),
  v.object({ type: v.literal("drive"), command: v.picklist(COMMANDS) }),
]);

/** What the page sends. */
export type PageRequest = v.InferInput<typeof PAGE_MESSAGE>;
/** The same, once checked. */
export type PageMessage = v.InferOutput<typeof PAGE_MESSAGE>;

export function parsePageMessage(text: string): PageMessage {
  const result = v.safeParse(PAGE_MESSAGE, parseJson(text), { abortEarly: true });
  if (!result.success) throw new InputError(printable(result.issues[0].message));
  return result.output;
}
