import assert from "node:assert/strict";
import { inCheckout } from "./files.ts";

export const sample = (name: string) => inCheckout(`tests/samples/${name}`);

function releasedIn(file: string): Record<string, string[]> {
  return JSON.parse(Deno.readTextFileSync(sample(file)));
}

/** Each list in the sample file must be part of the list with the same key in `actual`. */
export function assertKept(file: string, actual: Record<string, string[]>) {
  const lost = Object.entries(releasedIn(file)).flatMap(([key, names]) =>
    actual[key]
      ? names.filter((name) => !actual[key]!.includes(name)).map((name) => `${key}: ${name}`)
      : [key]
  );
  assert.deepEqual(lost, []);
}

/** The path and type of every value inside some JSON, like `.cases[].id string`. */
function fieldsOf(value: unknown, path = ""): string[] {
  if (value === null) return [`${path} null`];
  if (typeof value !== "object") return [`${path} ${typeof value}`];
  const fields = Array.isArray(value)
    ? [`${path} array`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))]
    : Object.entries(value).flatMap(([key, item]) => fieldsOf(item, `${path}.${key}`));
  return [...new Set(fields)];
}

export function assertFields(output: string, json: unknown) {
  const fields = fieldsOf(json);
  const lost = releasedIn("released_fields.json")[output]!.filter((field) =>
    !fields.includes(field)
  );
  assert.deepEqual(lost, [], output);
}
