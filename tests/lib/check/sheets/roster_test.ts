import assert from "node:assert/strict";
import type { SheetStudent } from "../../../../lib/check/sheets/gradebook.ts";
import { fill, sample } from "./fixtures.ts";

/** Which of a sheet's three students get this work's mark, counted from 1. */
function marked(sheet: string, site: SheetStudent["site"], name: string, id?: string): number[] {
  const lines = (text: string) => text.trimEnd().split("\n").slice(-3);
  const after = lines(fill(sheet, site, { name, id }).text);
  return lines(sheet).flatMap((line, index) => line === after[index] ? [] : [index + 1]);
}

const MOODLE = sample("moodle");
const BLIND = MOODLE.replace(/"Full name","Email address",|"[^"]*",\w+@example.org,/g, "");
const withoutGroups = (sheet: string) => sheet.replace(/(Group|Team_1|"Team 2"),/g, "");

Deno.test("Moodle matches a participant's number, in any language and with names hidden", () => {
  assert.deepEqual(marked(MOODLE, "moodle", "Bo Cho", "5013"), [2]);
  assert.deepEqual(marked(MOODLE, "moodle", "Participant", "5013"), [2]);
  assert.deepEqual(marked(BLIND, "moodle", "Participant", "5013"), [2]);
  assert.deepEqual(marked(withoutGroups(BLIND), "moodle", "Teilnehmer", "5013"), [2]);
  const german = MOODLE.replaceAll("Participant ", "Teilnehmer/in");
  assert.deepEqual(marked(german, "moodle", "Zoe Muller", "5014"), [3]);
});

Deno.test("a Moodle group's mark goes to its members, and its number to nobody", () => {
  for (const sheet of [MOODLE, BLIND, MOODLE.replace("Group", "Rühm")]) {
    assert.deepEqual(marked(sheet, "moodle", "Team 1", "5014"), [1, 2]);
    assert.deepEqual(marked(sheet, "moodle", "Team 9", "5014"), []);
  }
  assert.deepEqual(marked(withoutGroups(MOODLE), "moodle", "Team 1", "5014"), []);
  assert.deepEqual(marked(MOODLE, "moodle", "Team 1-Bo Cho", "5013"), [2]);
  assert.deepEqual(marked(MOODLE, "moodle", "Team 1-Bo Cho", "5012"), [2]);
  assert.deepEqual(marked(MOODLE.replace("Team 2", "R&D: #1?"), "moodle", "RD #1", "3"), [3]);
  assert.deepEqual(marked(MOODLE.replace("Team 2", "Team 1"), "moodle", "Team 1", "3"), []);
  const loners = MOODLE.replaceAll("Team_1", "Default group");
  assert.deepEqual(marked(loners, "moodle", "Default group"), [1, 2]);
});

Deno.test("the worksheet of another Moodle assignment is not filled by name", () => {
  const { text, workWithoutRow, warnings } = fill(MOODLE, "moodle", { name: "Bo Cho", id: "77" });
  assert.deepEqual([text, workWithoutRow], [MOODLE, ["Bo Cho (77)"]]);
  assert.match(warnings.join(), /is for this assignment/);
});

Deno.test("Canvas matches its own ID, and says when the name is a group's", () => {
  assert.deepEqual(marked(sample("canvas"), "canvas", "leeann", "88123"), [1]);
  assert.deepEqual(marked(sample("canvas"), "canvas", "anon", "88123"), []);
  assert.deepEqual(
    fill(sample("canvas"), "canvas", { name: "mllerzo", id: "88125", mark: 62 }).warnings,
    [],
  );
  const { filled, warnings } = fill(sample("canvas"), "canvas", { name: "team_1", id: "88124" });
  assert.equal(filled, 1);
  assert.match(warnings.join(), /team_1 \(88124\) has the ID of Cho, Bo.*group/);
});

Deno.test("Blackboard matches a whole username, and no other number", () => {
  const sheet = sample("blackboard");
  assert.deepEqual(marked(sheet, "blackboard", "b_cho", "b_cho"), [2]);
  assert.deepEqual(marked(sheet, "blackboard", "cho", "cho"), []);
  assert.deepEqual(marked(sheet, "blackboard", "0020418", "0020418"), []);
  assert.deepEqual(marked(sheet.replace('"zoe"', "42"), "blackboard", "0042", "0042"), [3]);
});

Deno.test("Brightspace matches a name or a group, and never the download's number", () => {
  const sheet = sample("brightspace");
  for (const name of ["Ann Lee", "Lee, Ann", "alee Ann Lee", "alee - Ann Lee"]) {
    assert.deepEqual(marked(sheet, "brightspace", name, "60412"), [1], name);
  }
  assert.deepEqual(marked(sheet, "brightspace", "Cy Dee", "60412"), []);
  assert.deepEqual(marked(sheet, "brightspace", "Team 1", "60412"), [1, 2]);
  assert.deepEqual(marked(sheet, "brightspace", "Team 1 - Ann Lee", "60412"), [1, 2]);
  const nameless = "OrgDefinedId,A Points Grade,End-of-Line Indicator\n#60412,,#\n";
  const { filled, warnings } = fill(nameless, "brightspace", { name: "Ann Lee", id: "60412" });
  assert.equal(filled, 0);
  assert.match(warnings.join(), /Export the sheet with Last Name and First Name/);
});

Deno.test("a Brightspace group that the sheet lacks is marked for the member who handed in", () => {
  const [sheet, name] = [sample("brightspace"), "Team 9 - Bo Cho"];
  assert.deepEqual(marked(sheet, "brightspace", name, "60412"), [2]);
  assert.match(fill(sheet, "brightspace", { name, id: "60412" }).warnings.join(), /may be a group/);
});

Deno.test("namesakes are reported, whether in the sheet or in the download", () => {
  const twins = sample("brightspace").replace("Cho,Bo", "Lee,Ann");
  const inSheet = fill(twins, "brightspace", { name: "Ann Lee", id: "1" });
  assert.deepEqual([inSheet.text, inSheet.workWithoutRow], [twins, ["Ann Lee (1)"]]);
  assert.deepEqual(inSheet.rowsWithoutWork, ["Zoë Müller (60412)"]);
  assert.match(
    inSheet.warnings[0]!,
    /fits the rows of Ann Lee \(0020417\) and Ann Lee \(0020418\)/,
  );
  assert.deepEqual(marked(twins, "brightspace", "b_cho Ann Lee"), [2]);

  const work = [{ name: "Ann Lee", id: "1" }, { name: "Ann Lee", id: "2", mark: null }];
  const inDownload = fill(sample("brightspace"), "brightspace", ...work);
  assert.deepEqual([inDownload.filled, inDownload.workWithoutRow.length], [0, 2]);
  assert.match(inDownload.warnings.join(), /fits Ann Lee \(1\) and Ann Lee \(2\)/);
});

Deno.test("work from elsewhere is matched by name or username, and never by its ID", () => {
  for (const name of ["moodle", "canvas", "blackboard", "brightspace"]) {
    assert.deepEqual(marked(sample(name), undefined, "cho_bo"), [2], name);
  }
  assert.deepEqual(marked(sample("canvas"), undefined, "alee"), [1]);
  assert.deepEqual(marked(sample("canvas"), "moodle", "Bo Cho", "88125"), [2]);
  assert.deepEqual(marked(sample("canvas"), "blackboard", "88123", "88123"), []);
  assert.deepEqual(marked(MOODLE, "canvas", "deecy", "5012"), []);
});

Deno.test("names in a report are safe for a terminal", () => {
  const report = fill(MOODLE.replace("Bo Cho", "Bo\x1b[2J"), "moodle", { name: "\x07", id: "1" });
  assert.equal(report.rowsWithoutWork[1], "Bo\\x1b[2J (Participant 5013)");
  assert.deepEqual(report.workWithoutRow, ["\\x07 (1)"]);
});
