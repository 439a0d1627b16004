import assert from "node:assert/strict";
import { run } from "./program.ts";

/** Flags for a seeded check whose limits a busy machine does not reach. */
export const PATIENT = ["--seed", "1", "--timeout", "30", "--startup-timeout", "90"];

/** Every case that did not simply pass, with its verdict. */
export async function exceptions(...args: string[]) {
  const { code, json, stderr } = await run(
    "check",
    ...args,
    ...PATIENT,
    "--json",
  );
  const cases: { id: string; verdict: string }[] = json()[0].cases;
  assert.equal(code, 0, JSON.stringify(cases.filter(({ verdict }) => verdict === "fail")) + stderr);
  return cases.filter(({ verdict }) => verdict !== "pass").map(({ id, verdict }) =>
    `${id}: ${verdict}`
  );
}

export const AS_CLIENT = ["framing.bad-input: note", "start.random: not run"];

/** An unseeded server could start the same way every time, however rarely. */
export const apartFromStarts = (found: string[]) =>
  found.filter((line) => !line.startsWith("start."));
