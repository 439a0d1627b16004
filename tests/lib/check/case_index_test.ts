import assert from "node:assert/strict";
import { BATTLESHIPS_CHECKER } from "../../../lib/battleships/check/checker.ts";
import { formatCell } from "../../../lib/battleships/rules/cell.ts";
import { MESSAGES } from "../../../lib/battleships/rules/message.ts";
import { decodeFrame } from "../../../lib/battleships/rules/wire.ts";
import { entryFor } from "../../../lib/check/case_index.ts";
import { TANK_CHECKER } from "../../../lib/tank/check/checker.ts";
import { parseMessage, parseRequest } from "../../../lib/tank/rules/wire.ts";
import { INDEXES, indexOf } from "../../../tools/build_cases.ts";
import { inCheckout } from "../../support/files.ts";
import { runHere } from "../../support/in_process.ts";

/** The lines of the right exchanges that send something, but for those that are broken on purpose. */
const rightLines = ({ examples }: typeof TANK_CHECKER, except: string) =>
  Object.entries(examples).filter(([id]) => id !== except)
    .flatMap(([, { before, right }]) => [...before, ...right]).filter(({ sent }) => sent);

const decoded = (sent: string) => decodeFrame(new Uint8Array(sent.split(" ").map(Number)))!;

Deno.test("the manual's indexes are the ones that the checkers give", () => {
  const words = (text: string) => text.split(/\s+/).join(" ");
  for (const { path, game, pages } of INDEXES) {
    const written = words(Deno.readTextFileSync(inCheckout(path)));
    assert.ok(written === words(indexOf(game, pages)), "Run deno task build:cases.");
  }
});

Deno.test("each right frame is what its line says that it is", () => {
  for (const { sent, meaning } of rightLines(BATTLESHIPS_CHECKER, "framing.bad-input")) {
    const { message } = decoded(sent);
    const detail = "cell" in message
      ? ` ${formatCell(message.cell)}`
      : "starts" in message
      ? `: the ${message.starts}`
      : "";
    assert.ok(meaning.startsWith(MESSAGES[message.type].name + detail), `${sent} ${meaning}`);
  }
});

Deno.test("the wrong frames that are malformed break the rule that they are shown under", () => {
  const kinds = {
    "framing.markers": "start-marker",
    "framing.length": "length",
    "framing.message-type": "message-type",
    "defending.wreck-type": "ship-type",
    "attacking.on-board": "cell-off-board",
  };
  for (const [id, kind] of Object.entries(kinds)) {
    const { sent } = BATTLESHIPS_CHECKER.examples[id]!.wrong[0]!;
    assert.throws(
      () => decoded(sent),
      (error: { fault: { kind: string } }) => error.fault.kind === kind,
      id,
    );
  }
});

Deno.test("each right tank message can be read", () => {
  const lines = rightLines(TANK_CHECKER, "messages.split");
  assert.ok(lines.length > 60);
  for (const { by, sent } of lines) {
    for (const text of sent.match(/[^#]+#/g)!) {
      const parse = by === "program" ? parseRequest : parseMessage;
      assert.ok(Object.values(parse(text, "documented")).some(Boolean), text);
    }
  }
});

Deno.test("an entry gives the marks under the course's own weights", () => {
  const marks = (id: string, changes = {}) =>
    entryFor(id, BATTLESHIPS_CHECKER, { ...BATTLESHIPS_CHECKER, ...changes }).marks;
  assert.equal(marks("defending.repeat-hit"), "It is worth 2.8 marks.");
  assert.match(marks("defending.corners", { penalty: 10 }), /2\.8 marks\..*also cost 10% of/);
  const caseWeights = { "defending.corners": 0, "defending.answers": 4 };
  assert.deepEqual(
    ["defending.corners", "defending.repeat-hit"].map((id) => marks(id, { caseWeights })),
    ["It is worth 0 marks.", "It is worth 3 marks."],
  );
  assert.match(marks("ending.reveal"), /no marks/);
});

Deno.test("--explain shows a case or a group, and refuses an unknown one", async () => {
  const { stdout } = await runHere("check", "--explain", "defending.answers");
  assert.match(
    stdout,
    /^defending.answers\nEach shot.*\nIt is worth.*\n\nRight:\n.*FIRE C8\n.*MISS C8\n\nWrong:/,
  );
  const group = await runHere("tank", "check", "--explain", "ending");
  assert.deepEqual(group.stdout.match(/^ending\.\w+/gm), ["ending.death", "ending.finished"]);
  const [entries] = (await runHere("check", "--explain", "honesty", "--json")).json();
  assert.deepEqual(entries, [entryFor("honesty.fixed-fleet", BATTLESHIPS_CHECKER)]);
  assert.equal((await runHere("check", "--explain", "nothing")).code, 2);
});
