import { InputError } from "../../common/errors.ts";
import { MAX_NAME_LENGTH } from "../page/lobby/choices.ts";

/** A name as it will be shown. Throws an {@link InputError} that says what is wrong with it. */
export function checkedName(typed: string): string {
  // Invisible characters would let one name pass for another. Emoji need the joiner.
  const name = typed.normalize().replace(/\s+/g, " ").replace(/(?!\u200d)[\p{C}]/gu, "").trim();
  if (sameNameKey(name) === "") throw new InputError("Type a name.");
  if ([...name].length > MAX_NAME_LENGTH) {
    throw new InputError(`A name has at most ${MAX_NAME_LENGTH} characters.`);
  }
  if (/^(ai(:|$)|@)/.test(sameNameKey(name))) {
    throw new InputError("That looks like the name of a program. Choose another.");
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
