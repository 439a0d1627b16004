import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseAdjustments } from "../../../../lib/check/sheets/adjustments.ts";
import { csvOf } from "../../../../lib/common/csv.ts";
import { InputError } from "../../../../lib/common/errors.ts";
import { ENCODINGS, sample, saved, utf8 } from "./fixtures.ts";

const parse = (text: string) => parseAdjustments("a.csv", utf8(text));

Deno.test("adjustments set a mark, a comment or both, in every encoding", () => {
  for (const encode of Object.values(ENCODINGS)) {
    assert.deepEqual(parseAdjustments("a.csv", encode(sample("adjustments"))), [
      { id: "5012", mark: 87.5, comment: "Appeal upheld, see the e-mail", line: 2 },
      { id: "5013", comment: "Très bien", line: 3 },
      { id: "1234567", mark: 0, line: 4 },
    ]);
  }
});

Deno.test("lines are counted past notes, blank rows and comments of several lines", () => {
  const text = 'sep=;\r\nAppeals, term 1\r\n;;\r\n comment ;MARK;id\r\n"a\r\nb";7,5;1\r\n\r\n;8;2';
  assert.deepEqual(parse(text), [
    { id: "1", mark: 7.5, comment: "a\nb", line: 5 },
    { id: "2", mark: 8, line: 8 },
  ]);
});

Deno.test("a file typed by hand may have spaces, short rows and quotes inside a cell", () => {
  assert.deepEqual(parse('ID, Mark, Comment\n1, 5\n2, , "a, b"\n3,,Said "no" twice\n4\n'), [
    { id: "1", mark: 5, line: 2 },
    { id: "2", comment: "a, b", line: 3 },
    { id: "3", comment: 'Said "no" twice', line: 4 },
  ]);
});

Deno.test("an empty file, or a header alone, adjusts nothing", () => {
  for (const text of ["", "\ufeff\r\n", "ID,Mark,Comment"]) assert.deepEqual(parse(text), []);
});

Deno.test("an ID loses only what a spreadsheet added", () => {
  const ids = {
    "1234567.0": "1234567",
    "1234567,00": "1234567",
    "1,234,567": "1234567",
    "'0012": "0012",
    '="0012"': "0012",
    "'-dash": "-dash",
    "ann.0": "ann.0",
    "'t Hart": "'t Hart",
  };
  for (const [written, id] of Object.entries(ids)) {
    assert.equal(parse(`ID\tMark\tComment\n${written}\t1\t`)[0]?.id, id);
  }
});

Deno.test("a bad file is refused with its line and the cause", () => {
  const header = "ID,Mark,Comment\n";
  const causes: [string, RegExp][] = [
    [`${header}1,-5,`, /^a.csv:2: The mark "-5" is negative/],
    [`${header}1,85%,\n2,+5,`, /:2: The mark "85%" is not a number.*\na.csv:3: The mark "\+5"/],
    [`${header}1,"1,000",`, /:2: .* thousands or decimals/],
    [`${header}1,87,5`, /:2: The mark may be 87,5/],
    [`${header}1,87,5,Good`, /:2: This row has 4 cells/],
    [`${header}1;87;Good`, /:2: This row does not use the header's separator/],
    [`${header}7,1,\n\n7.0,,Good`, /:4: The ID "7" is also on line 2/],
    [`${header},1,`, /:2: .* no ID/],
    [`${header}1.23457E+11,1,`, /:2: A spreadsheet has rounded the ID/],
    [`${header}1,5,"open\n2,6,"shut"`, /:2: A double quote opens a cell/],
    [`${header}1,5,\n2,6,"open`, /:3: A double quote opens a cell/],
    ['\nID;Grade;Comment\n1;5;"a,""b\nc"', /:2: The header lacks the column Mark\./],
    ["1,5,Good", /:1: The header lacks the columns ID, Mark and Comment/],
    ["ID,Mark,mark,Comment", /:1: Two columns are called Mark/],
    ["PK\x03\x04\x14\0", /:1: This is an .xlsx/],
  ];
  for (const [text, cause] of causes) {
    assert.throws(() => parse(text), InputError);
    assert.throws(() => parse(text), { message: cause });
  }
});

const ROWS = fc.uniqueArray(
  fc.record({
    id: fc.stringMatching(/^[-@]?[a-z][a-z._]{0,6}$|^[1-9]\d{0,8}$/),
    mark: fc.nat(10_000).map((hundredths) => hundredths / 100),
    comment: fc.string({ unit: fc.constantFrom(...'aé ,;\t|"\n=-') }).map((text) => `=${text}.`),
  }),
  { selector: ({ id }) => id },
);

const withoutLines = (bytes: Uint8Array) =>
  parseAdjustments("a.csv", bytes).map(({ id, mark, comment }) => ({ id, mark, comment }));

Deno.test("adjustments read back however a spreadsheet saved them", async () => {
  const style = fc.record({
    order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
    separator: fc.constantFrom(",", ";", "\t", "|"),
    ending: fc.constantFrom("\n", "\r\n", "\r"),
    point: fc.constantFrom(".", ","),
    quotes: fc.boolean(),
    encode: fc.constantFrom(...Object.values(ENCODINGS)),
  });
  const property = fc.property(ROWS, style, (rows, { order, separator, point, ...style }) => {
    const text = [
      ["ID", "Mark", "Comment", "Name"],
      ...rows.map(({ id, mark, comment }) => [id, String(mark).replace(".", point), comment, "é"]),
    ].map((cells) => order.map((at) => saved(cells[at]!, separator, style.quotes)).join(separator));
    assert.deepEqual(
      withoutLines(style.encode(text.join(style.ending))),
      rows.map((row) => ({ ...row })),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

Deno.test("the guard against formulas in our own tables is taken off again", async () => {
  const property = fc.property(ROWS, (rows) => {
    const cells = rows.map(({ id, mark, comment }) => [id, mark, comment]);
    const text = csvOf([["ID", "Mark", "Comment"], ...cells]);
    assert.deepEqual(withoutLines(utf8(text)), rows.map((row) => ({ ...row })));
  });
  await fc.assert(property, { seed: 1 });
});
