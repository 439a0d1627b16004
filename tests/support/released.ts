import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { inCheckout, scratchPath } from "./files.ts";

export const sample = (name: string) => inCheckout(`tests/samples/${name}`);

export function copyOf(name: string) {
  const path = scratchPath(name);
  cpSync(sample(name), path, { recursive: true });
  return path;
}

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

/** Later releases may add columns and rows after the old ones. */
export function assertSameColumns(path: string, oldPath: string) {
  const rows = Deno.readTextFileSync(path).split("\r\n");
  const old = Deno.readTextFileSync(oldPath).split("\r\n").slice(0, -1);
  assert.deepEqual(
    old.map((row, n) => rows[n]!.slice(0, row.length + 1)),
    old.map((row) => `${row},`),
  );
}
