import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  type Gradebook,
  readGradebook,
  UnclearColumn,
} from "../../../../lib/check/sheets/gradebook.ts";
import { readTable, textsOf } from "../../../../lib/check/sheets/table.ts";
import { attempt, InputError } from "../../../../lib/common/errors.ts";
import { ENCODINGS, fill, sample, saved, utf8 } from "./fixtures.ts";

const read = (text: string, column?: string, title = "Battleships") =>
  readGradebook("sheet.csv", utf8(text), { column, title });

/** What Ann Lee is given for full marks. */
function maximumOf({ column, fill }: Gradebook): number {
  const { bytes } = fill([{ name: "Ann Lee", mark: 1, maxMark: 1, comment: "" }]);
  const { header, rows } = readTable("sheet.csv", bytes, (table) => table)!;
  const row = rows.map(textsOf).find((cells) => cells.join().includes("Lee"))!;
  return Number(row[textsOf(header).indexOf(column)]);
}

Deno.test("each site's sheet is known, with its column and maximum", () => {
  const found = ["moodle", "canvas", "blackboard", "brightspace"].map((name) => read(sample(name)));
  assert.deepEqual(found.map((it) => [it.site, it.column, maximumOf(it)]), [
    ["Moodle", "Grade", 20],
    ["Canvas", "Battleships (4402)", 50],
    ["Blackboard", "Battleships [Total Pts: 40 Score] |310077", 40],
    ["Brightspace", "Battleships Points Grade <Numeric MaxPoints:30 Weight:20>", 30],
  ]);
});

Deno.test("an unclear column is asked for, and may be given by its header or its title", () => {
  const sheet = sample("canvas").replace("Essay", "Battleships report");
  for (const column of [undefined, "Final Score", "Battle"]) {
    const error = attempt(() => read(sheet, column));
    assert.ok(error instanceof UnclearColumn);
    assert.deepEqual(error.columns, ["Battleships report (4401)", "Battleships (4402)"]);
  }
  assert.equal(maximumOf(read(sheet, "battleships")), 50);
  assert.equal(maximumOf(read(sheet, "Battleships report (4401)")), 10);
  assert.throws(() => read(sample("canvas"), undefined, "Battle Tank"), UnclearColumn);
  assert.throws(() => read(sheet.replace(" report", ""), "Battleships"), /more than one column/);
});

Deno.test("Blackboard's totals and text columns take no marks", () => {
  const gradebook = read([
    "Last Name\tFirst Name\tUsername\tWeighted Total [Total Pts: up to 0 Percentage] |1",
    "Total [Total Pts: up to 1,000 Score] |2\tTutor [Total Pts: 0 Text] |3",
    "Lab 4, part 1 [Total Pts: 1,000 Score] |4\nLee\tAnn\talee\t\t\t\t",
  ].join("\t"));
  assert.equal(gradebook.column, "Lab 4, part 1 [Total Pts: 1,000 Score] |4");
  assert.equal(maximumOf(gradebook), 1000);
});

Deno.test("a sheet that cannot be filled is refused with the cause", () => {
  const causes: [string, RegExp][] = [
    ["", /not a sheet of marks/],
    [sample("adjustments"), /not a sheet of marks/],
    ["First name,Last name,ID number,Assignment: A (Real)\nAnn,Lee,1,-", /grading worksheet/],
    ["PK\x03\x04", /\.xlsx/],
    ["<html><table>", /web page/],
    [sample("moodle").split("\n")[0]!, /Moodle sheet with no students/],
    ["Student,ID,Section\nAnn,1,A", /Canvas sheet with no column that takes points/],
    ["Last Name,First Name,Student ID,A [Total Pts: 5] |1\nLee,Ann,1,", /no Username column/],
    [sample("canvas").replace('"Cho, Bo"', "Cho, Bo"), /sheet.csv:5: This row has 10 cells/],
    [sample("blackboard").slice(0, -5), /sheet.csv:4: A double quote/],
    [sample("moodle").replaceAll("20.00", '"Fail\nPass"'), /graded on a scale/],
  ];
  for (const [text, cause] of causes) {
    assert.throws(() => read(text), InputError);
    assert.throws(() => read(text), { message: cause });
  }
});

Deno.test("Moodle is read in a language that has no list of headers", () => {
  const sheet = (first: string, comment: string) =>
    "Tunniste;Koko nimi;Tunnistenumero;Tila;Arvosana;Enimmäisarvosana;Voi muuttaa;" +
    "Muokattu (palautus);Verkkoteksti;Muokattu (arvosana);Palaute\r\n" +
    `Osallistuja7;Ann Lee;55;Palautettu;${first};5,00;Kyllä;-;12;-;${comment}\r\n`;
  const { text } = fill(sheet("", ""), "moodle", { name: "Ann Lee", id: "7", comment: "Good." });
  assert.equal(text, sheet("4,5", "Good."));
});

Deno.test("Blackboard and Brightspace are read in other languages", () => {
  const blackboard = (cells: string) =>
    "Soyadı,Adı,Kullanıcı Adı,Ödev [Toplam Puan: 10 Puan] |5,Not,Biçim,Geri Bildirim,Biçim\n" +
    `Lee,Ann,alee,${cells}\n`;
  assert.equal(
    fill(blackboard(",,,,"), "blackboard", { name: "alee", id: "ALee", comment: "Good." }).text,
    blackboard("9,,,Good.,SMART_TEXT"),
  );
  const brightspace = (mark: string) =>
    "Identifiant;Nom de famille;Prénom;TP Note <Numérique PointsMax:12,5>;Fin de ligne\n" +
    `#1;Lee;Ann;${mark};#\n`;
  assert.equal(
    fill(brightspace(""), "brightspace", { name: "Ann Lee" }).text,
    brightspace("11,25"),
  );
});

Deno.test("no mark, or an excuse, leaves a row alone, and a replaced mark is told of", () => {
  const zoe = { name: "mullerzoe", id: "88125" };
  const unmarked = fill(sample("canvas"), "canvas", { ...zoe, mark: null });
  assert.deepEqual([unmarked.text, unmarked.filled], [sample("canvas"), 0]);
  assert.deepEqual(unmarked.rowsWithoutWork, ["Lee, Ann (88123)", "Cho, Bo (88124)"]);
  assert.match(unmarked.warnings.join(), /no mark.*Zoë/);
  const excused = sample("canvas").replace("31.00", "EX");
  assert.equal(fill(excused, "canvas", zoe).text, excused);
  const zero = fill(sample("canvas"), "canvas", { ...zoe, mark: 0 });
  assert.equal(zero.text, sample("canvas").replace("31.00", "0"));
  assert.match(zero.warnings.join(), /replaced: Müller, Zoë \(88125\) had 31.00/);
});

Deno.test("a locked grade, and a sheet with no maximum, are told of", () => {
  const locked = sample("moodle").replace("Yes", "No");
  assert.match(fill(locked, "moodle", { name: "Ann Lee", id: "5012" }).warnings.join(), /locked/);
  const bare = "Username,A Points Grade,End-of-Line Indicator\n#alee,,#";
  const { text, warnings } = fill(bare, undefined, { name: "alee" });
  assert.equal(text, bare.replace(",,", ",90,"));
  assert.match(warnings.join(), /no mark was scaled/);
});

Deno.test("a comment is one line of text, to a browser and to a spreadsheet", () => {
  const comment = '=1+1\n<b>"A"</b>;@x, -2 &=';
  const { text } = fill(sample("moodle"), "moodle", { name: "Ann Lee", id: "5012", comment });
  const expected = '"&#61;1+1 &lt;b&gt;&quot;A&quot;&lt;/b&gt;;&#64;x, &#45;2 &amp;&#61;"';
  assert.ok(text.split("\n")[1]!.endsWith(`,-,${expected}`), text);
  const plain = sample("blackboard").replace('"",""\n', '"","PLAIN_TEXT"\n');
  const filled = fill(plain, "blackboard", { name: "alee", id: "alee", comment: "=a<b" });
  assert.match(filled.text, /"'=a<b","PLAIN_TEXT"/);
});

Deno.test("the teacher's comment stays, and ours follows it once", () => {
  const zoe = { name: "Zoë Müller", id: "5014", mark: 62.5 };
  assert.equal(fill(sample("moodle"), "moodle", zoe).text, sample("moodle"));
  const { text } = fill(sample("moodle"), "moodle", { ...zoe, comment: "A & B." });
  assert.equal(text, sample("moodle").replace("class.", "class. A &amp; B."));
  assert.equal(fill(text, "moodle", { ...zoe, comment: "A & B." }).text, text);
  const later = fill(text, "moodle", { ...zoe, comment: "C.", earlierComments: ["A & B."] });
  assert.equal(later.text, sample("moodle").replace("class.", "class. C."));
});

Deno.test("a sheet in a code page keeps its bytes, and gains only ASCII", () => {
  const sheet = (cells: string) =>
    ENCODINGS.latin1!(
      `Identifier,Grade,Maximum grade,Last modified (grade),Feedback comments\nParticipant 1,${cells}`,
    );
  const { bytes } = readGradebook("sheet.csv", sheet(",10,-,\xc4\xe0\x81"), {
    title: "Battleships",
  })
    .fill([{ site: "moodle", name: "Participant", id: "1", mark: 1, maxMark: 2, comment: "é, ☃" }]);
  assert.deepEqual(bytes, sheet('5,10,-,"\xc4\xe0\x81 &#233;, &#9731;"'));
});

Deno.test("English columns may be in any order, and a maximum in any notation", () => {
  const blackboard = "Feedback to Learner,A [Total Pts: 10] |1,Username\n,,alee";
  const filled = fill(blackboard, "blackboard", { name: "alee", id: "alee", comment: "Good." });
  assert.equal(filled.text, blackboard.replace("\n,", "\nGood.,9"));
  const moodle = sample("moodle").replace("20.00", "").replaceAll("20.00", "2.0E+01");
  assert.equal(maximumOf(read(moodle)), 20);
});

Deno.test("a row that lacks its last empty cells gets them back", () => {
  const sheet = "Username,A [Total Pts: 10] |1,Feedback to Learner,Feedback Format\nalee";
  const { text } = fill(sheet, "blackboard", { name: "alee", id: "alee", comment: "Good." });
  assert.equal(text, `${sheet},9,Good.,SMART_TEXT`);
});

/** For each site: rows above the students, and a student's row around their mark. */
const SHEETS = {
  moodle: {
    top: [["Identifier", "Full name", "Note", "Grade", "Maximum grade", "Last modified (grade)"]],
    row: (
      n: number,
      other: string,
      mark: string,
    ) => [`Participant ${n}`, `A ${n}`, other, mark, "50", "-"],
  },
  canvas: {
    top: [["Student", "ID", "Section", "Lab (1)"], ["    Points Possible", "", "", "50"]],
    row: (n: number, other: string, mark: string) => [`${n}, A`, `${n}`, other, mark],
  },
  blackboard: {
    top: [["Last Name", "First Name", "Username", "Lab [Total Pts: 50 Score] |1"]],
    row: (n: number, other: string, mark: string) => [other, "A", `${n}`, mark],
  },
  brightspace: {
    top: [[
      "Username",
      "Last Name",
      "First Name",
      "Lab Points Grade <Numeric MaxPoints:50>",
      "Notes",
    ]],
    row: (n: number, other: string, mark: string) => [`#u${n}`, `${n}`, "A", mark, other],
  },
};

Deno.test("nothing but the filled cells changes, however the sheet was saved", async () => {
  const style = fc.record({
    site: fc.constantFrom(...Object.keys(SHEETS) as (keyof typeof SHEETS)[]),
    separator: fc.constantFrom(",", ";", "\t"),
    ending: fc.constantFrom("\n", "\r\n", "\r", "\r\r\n", "\n\n"),
    endsLine: fc.boolean(),
    quotes: fc.boolean(),
    encode: fc.constantFrom(...Object.values(ENCODINGS)),
  });
  const person = fc.record({
    other: fc.string({ unit: fc.constantFrom(...'aé ,;\t|"\r\n=') }),
    old: fc.constantFrom("", "7"),
    mark: fc.option(fc.nat(100), { freq: 3 }),
  });
  const people = fc.array(person, { minLength: 1 });
  const property = fc.property(style, people, ({ site, separator, ending, ...style }, people) => {
    const file = (marks: string[]) => {
      const rows = people.map(({ other }, n) => SHEETS[site].row(n + 1, other, marks[n]!));
      const lines = [...SHEETS[site].top, ...rows].map((cells) =>
        cells.map((cell) => saved(cell, separator, style.quotes)).join(separator)
      );
      return style.encode(lines.join(ending) + (style.endsLine ? ending : ""));
    };
    const work = people.map(({ mark }, n) => (
      { site, name: `A ${n + 1}`, id: `${n + 1}`, mark, maxMark: 100, comment: "Good." }
    ));
    const before = file(people.map(({ old }) => old));
    const filled = readGradebook("sheet.csv", before, { title: "Battleships" }).fill(work);
    const marks = people.map(({ old, mark }) => mark === null ? old : String(mark / 2));
    assert.deepEqual(filled.bytes, file(marks));
    assert.equal(filled.filled, people.filter(({ mark }) => mark !== null).length);
    assert.deepEqual([filled.rowsWithoutWork, filled.workWithoutRow], [[], []]);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

Deno.test("a mark that is in the sheet already needs no warning, even if it is locked", () => {
  const locked = sample("moodle").replaceAll("Yes", "No");
  const warningsFor = (mark: number) =>
    fill(locked, "moodle", { name: "Zoë Müller", id: "5014", mark }).warnings;
  assert.deepEqual(warningsFor(62.5), []);
  assert.match(warningsFor(60).join(), /are locked.*was replaced/);
});

Deno.test("a mark is scaled to two decimals, never past the maximum, and spares the excused", () => {
  const sheet = (cell: string) => `Username,A [Total Pts: 6.666] |1\nalee,${cell}`;
  const rows: [old: string, mark: number, maxMark: number, cell: string][] = [
    ["", 1, 3, "2.22"],
    ["", 3, 3, "6.666"],
    ["", 0, 0, "0"],
    ["excused", 1, 3, "excused"],
    ["Exempt", 1, 3, "Exempt"],
    ["Extension", 1, 3, "2.22"],
  ];
  for (const [old, mark, maxMark, cell] of rows) {
    const work = { name: "alee", id: "alee", mark, maxMark };
    assert.equal(fill(sheet(old), "blackboard", work).text, sheet(cell));
  }
});
