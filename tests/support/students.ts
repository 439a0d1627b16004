import assert from "node:assert/strict";
import { dirname } from "node:path";
import { python } from "./bots.ts";
import { inCheckout, scratchPath } from "./files.ts";
import { quoted } from "./program.ts";

const STARTER = Deno.readTextFileSync(inCheckout("examples/bot.py"));

/** The Python starter, with one change. Its command keeps it off the usual port. */
export function project([from, to] = ["", ""], host = "{host}"): Record<string, string> {
  assert.ok(STARTER.includes(from));
  return {
    "bot.py": STARTER.replace(from, to),
    "command.txt": quoted([python!, "-S", "bot.py", host, "{port}"]),
  };
}

export const SWAPS_EXTENT: [string, string] = [
  "min_x, max_x, min_y, max_y]",
  "min_x, min_y, max_x, max_y]",
];

export function folderOf(files: Record<string, string>) {
  const folder = dirname(scratchPath("file"));
  for (const [name, text] of Object.entries(files)) {
    Deno.writeTextFileSync(`${folder}/${name}`, text);
  }
  return folder;
}
