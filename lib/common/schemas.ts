import * as v from "valibot";
import { Failure, ignoringErrors } from "./errors.ts";

/** An array whose inferred type is read-only. */
export function listOf<T>(item: v.GenericSchema<T>): v.GenericSchema<readonly T[]> {
  return v.array(item);
}

/** A string field that `parse` turns into a value, failing with the parser's own message. */
export function parsedString<T>(parse: (text: string) => T): v.GenericSchema<string, T> {
  return v.pipe(
    v.string(),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      try {
        return parse(dataset.value);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        addIssue({ message: error.message });
        return NEVER;
      }
    }),
  );
}

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  return ignoringErrors(() => JSON.parse(text));
}
