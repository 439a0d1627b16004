import assert from "node:assert/strict";
import { imports } from "../../../lib/programs/unpack/companions.ts";
import { isJunk, stemOf } from "../../../lib/programs/unpack/names.ts";
import { labelsOf } from "../../../lib/programs/unpack/sites/mod.ts";
import { readTimes } from "../../../lib/programs/unpack/sites/times.ts";
import { fc } from "../../support/property.ts";

function read(names: string[], receipts: Record<string, string> = {}) {
  const entries = names.map((name) => ({ name, kind: "file" as const }));
  const labels = labelsOf(entries, new Map(Object.entries(receipts)));
  return names.map((name) => labels.get(name));
}

const anyWords = (...words: string[]) =>
  fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 3 }).map((all) => all.join("_"));
const anyFile = fc.constantFrom("bot.py", "2_bot.py", "level_1_2_a.py", "a - b.py", "w.zip");

Deno.test("Canvas's IDs are found between a group's number and a file's, even alone", async () => {
  const student = fc.record({
    name: fc.tuple(anyWords("team", "léa"), fc.constantFrom("", "_1", "_12", "_2026", "_1_2"))
      .map((parts) => parts.join("")),
    id: fc.integer({ min: 10_000, max: 99_999 }).map(String),
    isLate: fc.boolean(),
    rest: fc.oneof(anyFile, fc.constant("20417733_bot.py")),
  });
  const students = fc.uniqueArray(student, {
    minLength: 1,
    maxLength: 5,
    selector: ({ id }) => id,
  });
  await fc.assert(
    fc.property(students, (all) => {
      const names = all.map(({ name, id, isLate, rest }, n) =>
        `${name}_${isLate ? "LATE_" : ""}${id}_${700_451 + n}_${rest}`
      );
      for (const labels of [read(names), names.flatMap((name) => read([name]))]) {
        const found = labels.map((label) => [label?.name, label?.id, label?.isLate, label?.rest]);
        assert.deepEqual(found, all.map(({ name, id, isLate, rest }) => [name, id, isLate, rest]));
      }
    }),
    { numRuns: 500 },
  );
});

Deno.test("Canvas's anonymous, typed and small IDs are read", () => {
  const cases: Record<string, string>[] = [
    {
      "anon_k3Tq9_501_a.py": "k3Tq9",
      "LATE_anon_12345_502_1_a.py": "12345",
      "anon_Zz9aa_text.html": "Zz9aa",
    },
    { "team_1_4711_text.html": "4711", "ann_4712_501_text.html": "4712" },
    { "a_1_11_21_a.py": "11", "b_1_12_22_a.py": "12" },
    { "group_101_4711_501_a.py": "4711", "group_102_4712_502_a.py": "4712" },
    { "ann_11_100_a.py": "11", "bo_12_101_500_a.py": "12", "_13_102_a.py": "13" },
  ];
  for (const ids of cases) {
    assert.deepEqual(read(Object.keys(ids)).map((label) => label?.id), Object.values(ids));
  }
  assert.deepEqual(read(["ann_1_10_2025_a.py", "bo_2025_10_1_a.py"]), [undefined, undefined]);
});

Deno.test("Blackboard's receipts part a title from a username, in any language", async () => {
  const usernames = fc.uniqueArray(anyWords("s", "user", "12", "a.b@c.nl"), {
    minLength: 1,
    maxLength: 4,
  });
  const word = fc.constantFrom("attempt", "poging", "Versuch", "尝试");
  await fc.assert(
    fc.property(
      anyWords("Lab 1", "2", "ships"),
      usernames,
      word,
      anyFile,
      (title, ids, word, file) => {
        const stems = ids.map((id) => `${title}_${id}_${word}_2026-03-02-10-11-12`);
        const receipts = Object.fromEntries(
          stems.map((stem, n) => [`${stem}.txt`, `Naam: A (B) ${n} (${ids[n]})\r\n`]),
        );
        const labels = read(
          [...stems.map((stem) => `${stem}_${file}`), ...Object.keys(receipts)],
          receipts,
        );
        assert.deepEqual(
          labels.slice(0, ids.length).map((label) => [label?.id, label?.name, label?.rest]),
          ids.map((id, n) => [id, `A (B) ${n}`, file]),
        );
      },
    ),
  );
});

Deno.test("without receipts, Blackboard's title is what the names share, or else a guess", () => {
  const ids = (...heads: string[]) =>
    read(heads.map((head) => `${head}_attempt_2026-03-02-10-11-12_a.py`))
      .map((label) => [label?.id, label?.isIdGuessed]);
  assert.deepEqual(ids("lab_x_one_user", "lab_x_two_user"), [["one_user", true], [
    "two_user",
    true,
  ]]);
  assert.deepEqual(ids("Lab_1_one_user"), [["one_user", true]]);
});

Deno.test("Moodle's and Brightspace's names are read whatever a group is called", async () => {
  const name = fc.constantFrom("Ann Lee", "Team - 1", "Gruppe 2026", "参加者", "Lee-Ng, Bo");
  await fc.assert(fc.property(name, fc.nat().map(String), anyFile, (name, id, file) => {
    const labels = read([
      `${name}_${id}_assignsubmission_file_${file}`,
      `${id}-900 - ${name} - 2 mars 2026 0930 - ${file}`,
      `${name}_assignsubmission_file_${file}`,
    ]);
    assert.deepEqual(labels.map((label) => [label?.site, label?.name, label?.id, label?.rest]), [
      ["moodle", name, id, file],
      ["brightspace", name, id, file],
      ["moodle", name, undefined, file],
    ]);
  }));
});

Deno.test("a time is read back from how each language writes it", async () => {
  const locale = fc.constantFrom(
    ..."en-US en-GB fr-CA es-MX pt-BR de nl sv fi pl cs tr ru hu ja ko zh-TW".split(" "),
  );
  const minutes = fc.integer({ min: 0, max: 365 * 24 * 60 });
  const month = fc.constantFrom("short" as const, "long" as const, "2-digit" as const);
  await fc.assert(
    fc.property(locale, month, minutes, fc.boolean(), (locale, month, minutes, hasColon) => {
      const format = new Intl.DateTimeFormat(locale, {
        year: "numeric",
        month,
        day: "numeric",
        hour: "numeric",
        minute: "2-digit",
        timeZone: "UTC",
      });
      // The second shows which number is the day.
      const dates = [new Date(Date.UTC(2026, 0, 1, 0, minutes)), new Date(Date.UTC(2026, 9, 25))];
      const texts = dates.map((date) => format.format(date).replace(":", hasColon ? ":" : ""));
      assert.deepEqual(readTimes(texts).map(({ order }) => order), dates.map(Number), texts.join());
    }),
    { numRuns: 500 },
  );
});

Deno.test("a day is told from a month by how close the dates are, and the doubt is kept", () => {
  for (
    const texts of [["12-03-2026 900", "01-04-2026 900"], ["03-12-2026 900", "04-01-2026 900"]]
  ) {
    const [first, second] = readTimes(texts);
    assert.deepEqual([first!.order, first!.text], [Date.UTC(2026, 2, 12, 9), texts[0]]);
    assert.ok(first!.order < second!.order && first!.otherOrder > second!.otherOrder);
  }
});

Deno.test("a time that cannot be read is kept as it was written, and is not trusted", () => {
  for (const text of ["2 Xyz 2026 930", "1205 14/1/2026"]) {
    const [time] = readTimes([text]);
    assert.deepEqual([time!.text, time!.otherOrder], [text, NaN]);
  }
});

Deno.test("a Canvas file with a time in its own name is not taken for Blackboard's", () => {
  const names = [
    "leeann_88123_700451_bot.py",
    "foxcy_88125_700453_bot_2026-03-03-10-20-30_final.py",
  ];
  const labels = labelsOf(names.map((name) => ({ name, kind: "file" })));
  assert.deepEqual(names.map((name) => labels.get(name)?.id), ["88123", "88125"]);
});

Deno.test("what tools leave behind is junk in any case, and work with a like name is not", () => {
  const junk = [
    "THUMBS.DB",
    "._a.py",
    "~$report.docx",
    "a.py:Zone.Identifier",
    ".mypy_cache",
    "Icon\r",
  ];
  const work = ["Icon", "venv.py", ".gitignore", "my_cache", "_a.py", "settings"];
  assert.deepEqual([...junk, ...work].filter(isJunk), junk);
});

Deno.test("a stem loses one ending, or both of a tar's, and never a hidden file's whole name", () => {
  assert.deepEqual(["a/b.c.py", "w.TAR.gz", ".env", "a.b/c"].map(stemOf), [
    "b.c",
    "w",
    ".env",
    "c",
  ]);
});

Deno.test("a module is imported in any of the usual ways, and only by its whole name", () => {
  const uses = [
    "import os, grid",
    "from grid import A",
    "python3 -m grid",
    "import static grid.A.*;",
    'require("./grid")',
  ];
  const others = ["import grids", "import my_grid", "grid = 1", 'require("./grid-old")'];
  assert.deepEqual([...uses, ...others].filter((text) => imports(text, "grid")), uses);
});
