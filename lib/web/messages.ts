import * as v from "valibot";
import { InputError } from "../common/errors.ts";
import { parseJson } from "../common/schemas.ts";
import { printable } from "../common/text.ts";

/** Reads what a page sent. Throws an {@link InputError} if it does not fit the schema. */
export function parsePageMessage<Message>(
  text: string,
  schema: v.GenericSchema<unknown, Message>,
): Message {
  const result = v.safeParse(schema, parseJson(text), { abortEarly: true });
  if (!result.success) throw new InputError(printable(result.issues[0].message));
  return result.output;
}
