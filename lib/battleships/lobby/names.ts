import { InputError } from "../../common/errors.ts";
import { MAX_NAME_LENGTH } from "../page/lobby/choices.ts";

/** What is shown in place of a name that the host has removed. */
export const REMOVED_NAME = "(removed)";
/** Invisible characters, except the joiners and tags that some scripts and emoji are spelt with. */
const UNWANTED = /(?!\u180e|\u200c|\u200d|[\u{e0020}-\u{e007f}])\p{C}/gu;

/** A name as it will be shown. Throws an {@link InputError} that says what is wrong with it. */
export function checkedName(typed: string): string {
  const name = typed.normalize().replace(/\s+/g, " ").replace(UNWANTED, "").trim();
  if (sameNameKey(name) === "") throw new InputError("Type a name.");
  if ([...name].length > MAX_NAME_LENGTH) {
    throw new InputError(`A name has at most ${MAX_NAME_LENGTH} characters.`);
  }
  // Ai is also a person's name.
  if (name === "ai") throw new InputError('"ai" is the name of a program. You can be "Ai".');
  if (/^(ai:|@|\(removed)/.test(sameNameKey(name))) {
    throw new InputError("That looks like a name that the lobby gives. Choose another.");
  }
  return name;
}

/** Names with the same key count as one. */
export function sameNameKey(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");
}

/** What the log calls a program on the open port. No visitor can take it. */
export function guestName(address: string): string {
  return `@${address}`;
}
