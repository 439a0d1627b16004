import { InputError } from "../lib/common/errors.ts";
import { listed, quote } from "../lib/common/text.ts";
import { infoOf } from "../lib/common/text_file.ts";

/** A player's name, such as `ai:hunt` or `script:moves.txt`, once parsed. */
export type PlayerSpec<Level> =
  | { readonly kind: "human" | "web" }
  | { readonly kind: "script"; readonly path: string }
  | { readonly kind: "ai"; readonly level: Level };

/** Both games name their players alike, and differ in their levels of AI. */
export function parsePlayerSpec<Level>(
  text: string,
  levels: ReadonlyMap<string, Level>,
): PlayerSpec<Level> {
  const name = text.trim().toLowerCase();
  if (name === "human" || name === "web") return { kind: name };
  const level = levels.get(name);
  if (level) return { kind: "ai", level };
  const path = /^script:(.+)$/is.exec(text)?.[1];
  if (path) return { kind: "script", path };
  const choices = listed(["human", "web", ...levels.keys(), "script:FILE"]);
  throw new InputError(`${quote(text)} is not a player. The players are ${choices}.`);
}

export function namesPerson(text: string): boolean {
  return /^(human|web)$/i.test(text.trim());
}

/** Whether this names someone's own program: `exec:` and a command, or a project's folder. */
export function namesProgram(text: string): boolean {
  if (/^(human|web|ai(:\w+)?|script:.*)$/is.test(text.trim())) return false;
  return /^exec:/i.test(text) || infoOf(text) !== undefined;
}
