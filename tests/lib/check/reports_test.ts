import assert from "node:assert/strict";
import type { Assessment } from "../../../lib/check/assess.ts";
import { classPage } from "../../../lib/check/grade/class_page.tsx";
import { feedbackPage } from "../../../lib/check/grade/feedback_page.tsx";
import {
  commentFor,
  graded,
  type GradedStudent,
  remarkOn,
} from "../../../lib/check/grade/student.ts";
import { gradescopeResults, marksCsv, marksText } from "../../../lib/check/grade/tables.ts";
import { checkReport, outcomeOf } from "../../../lib/check/report.ts";
import type { CheckResult } from "../../../lib/check/result.ts";
import { textOf } from "../../support/html.ts";
import { recordOf, resultFailing, SCHEME } from "./fixtures.ts";

function student(name: string, parts: Partial<Assessment>): GradedStudent {
  return graded(recordOf(name, parts), SCHEME);
}

const pageFor = (students: GradedStudent[]) => classPage({ students, similar: [], scheme: SCHEME });

const failing = (name: string, ...ids: string[]) =>
  student(name, { results: [resultFailing(...ids)] });
const UNTRIED = student("Una", {
  problem: { kind: "missing-tool", reason: "No Java.", output: [] },
});
const OBSTACLE = { message: "It hung.", output: [] };

/** It failed aim.near, which blocked aim.far, and manners.greets was noted. */
const MIXED: CheckResult = {
  ...resultFailing(),
  cases: [
    resultFailing("aim.near").cases[0]!,
    { id: "aim.far", rule: "Far.", verdict: "not run", isBlocked: true, detail: "Blocked." },
    { id: "manners.greets", rule: "Greets.", verdict: "note", detail: "It mumbles." },
  ],
};

Deno.test("a report lists each case, explains each failure, and counts the verdicts", () => {
  assert.deepEqual(checkReport(MIXED, SCHEME.rerunWith([])).split("\n"), [
    "FAIL     aim.near",
    "not run  aim.far                     Blocked.",
    "note     manners.greets              It mumbles.",
    "",
    "FAIL aim.near",
    "  Rule:         Rule of aim.near.",
    "  Expected:     a hit",
    "  What came:    A miss.",
    "  Last frames:  one",
    "                two",
    "  Likely cause: Cause of aim.near.",
    "  Run again:    check aim.near client 7",
    "",
    "0 passed, 1 failed, 1 noted and 1 not run, in 2 games.",
  ]);
});

Deno.test("a failure in any role outranks a check that could not be finished", () => {
  assert.equal(outcomeOf([resultFailing()], undefined), "pass");
  assert.equal(outcomeOf([resultFailing()], OBSTACLE), "error");
  assert.equal(outcomeOf([resultFailing(), MIXED], OBSTACLE), "fail");
});

Deno.test("Gradescope gets each group's marks and losses, and no score for an untried program", () => {
  const results = gradescopeResults(
    student("Bo", { story: ["One file."], results: [MIXED] }),
    SCHEME,
  );
  const { score, output, tests: [aim, manners] } = JSON.parse(JSON.stringify(results));
  assert.deepEqual([score, output], [40, "One file."]);
  assert.deepEqual([aim.name, aim.score, aim.max_score], ["Aiming", 0, 60]);
  assert.match(
    aim.output,
    /^aim.near, as a client\n[^]*Cause of aim.near[^]*aim.far, as a client\n {2}Blocked.$/,
  );
  assert.deepEqual(manners, { name: "Manners", score: 40, max_score: 40, output: "" });
  assert.deepEqual(gradescopeResults(UNTRIED, SCHEME), {
    output: "No Java.",
    output_format: "text",
    test_output_format: "text",
  });
});

Deno.test("the tables of marks leave an untried program's marks empty", () => {
  const students = [{ ...failing("Bo", "aim.far"), id: "12" }, UNTRIED];
  assert.deepEqual(marksCsv(students, SCHEME).split("\r\n").slice(1), [
    "Bo,12,has-mistakes,client,30,40,70,100,aim.far,,70,,,",
    "Una,,not-tried,,,,,100,No Java.,,,,,",
    "",
  ]);
  assert.deepEqual(marksText(students).split("\n"), [
    "Name  ID        Mark  Marked as  Result",
    "Bo    12  70.0 / 100  client     Has mistakes: aim.far.",
    "Una                              Not tried: No Java.",
  ]);
});

Deno.test("a remark names each mistake once, with missing roles and obstacles", () => {
  const results = [resultFailing("aim.far"), { ...resultFailing("aim.far"), obstacle: OBSTACLE }];
  assert.equal(
    remarkOn(student("Bo", { results, missingRoles: ["server"] })),
    "aim.far, no server, It hung.",
  );
});

Deno.test("the class's page has the median of those marked, and the commonest things first", () => {
  const students = [
    UNTRIED,
    failing("Ann"),
    failing("Bo", "manners.greets"),
    failing("Cy", "aim.far", "manners.greets"),
  ];
  const text = textOf(pageFor(students));
  assert.match(text, /4 submissions. The median mark is 60 out of 100. Has mistakes: 2. Not/);
  assert.match(
    text,
    /Who 2 Rule of manners.greets. \S+ Bo and Cy 1 Rule of aim.far. \S+ Cy Students/,
  );
});

Deno.test("feedback tells failures, blocked cases and notes apart", () => {
  const page = feedbackPage(student("Bo", { results: [MIXED] }), SCHEME);
  const text = textOf(page);
  assert.match(
    text,
    /40 out of 100 .* played 2 test games as the client, and passed 0 of 2 marked/,
  );
  assert.match(text, /found 1 thing to fix.* Aiming 0 \/ 60 Manners 40 \/ 40 What to fix The rule/);
  assert.match(text, /marks for 1 more test Far. Notes that cost nothing It mumbles./);
  assert.match(page, /lost">fail<.*lost">not run<.*muted">note</s);
  assert.match(page, /lost">0 \/ 60.*earned">40 \/ 40/);
});

Deno.test("feedback praises only a correct program, and gives an untried one no mark", () => {
  const textFor = (one: GradedStudent) => textOf(feedbackPage(one, SCHEME));
  assert.match(textFor(failing("Ann")), /Well done/);
  assert.doesNotMatch(textFor(failing("Ann")), /What to fix|Fixing that|Notes that/);
  const stopped = student("Bo", { results: [{ ...resultFailing(), obstacle: OBSTACLE }] });
  assert.match(textFor(stopped), /What to fix The tests as the client had to stop early. It hung./);
  assert.match(textFor(UNTRIED), /for Una Your program has not been tested yet.* No Java./);
});

Deno.test("the median of an even class is halfway between its middle marks", () => {
  assert.match(textOf(pageFor([failing("Ann"), failing("Bo", "aim.far")])), /median mark is 85 /);
});

Deno.test("a mistake made in both roles is shown once, with what it cost", () => {
  const results = [resultFailing("aim.far"), {
    ...resultFailing("aim.far"),
    role: "server" as const,
  }];
  const scheme = { ...SCHEME, vitalCases: ["aim.far"] };
  const bo = graded({ ...recordOf("Bo", { results }), rerunFlags: ["--run", "x"] }, scheme);
  const text = textOf(feedbackPage(bo, scheme));
  assert.equal(text.match(/Cause of aim.far/g)!.length, 1);
  assert.match(text, /56 out of 100.* ordinary game against another program −14 /);
  assert.match(text, /as the client and server. Against another.* check aim.far client 7 --run x/);
  assert.match(feedbackPage(bo, scheme), /<a href="#aim.far">.*<section id="aim.far">/s);
  assert.match(
    text,
    /worth 30 marks.* 20% .*Right: checker GO program 20 Wrong: checker GO program/,
  );
  assert.equal(remarkOn(bo), "aim.far, cannot finish a game");
});

Deno.test("a role that could not be tested is never passed over in silence", () => {
  const dee = graded(
    recordOf("Dee", { results: [resultFailing()], untestedRoles: ["server"] }),
    SCHEME,
  );
  assert.match(marksText([dee]), /100.0 \/ 100 +client +Correct: its server could not be tested\./);
  for (const text of [commentFor(dee), textOf(feedbackPage(dee, SCHEME))]) {
    assert.match(text, /Its server could not be tested, so the mark leaves that out\./);
  }
});

Deno.test("the teacher's mark and comment show in every report", () => {
  const adjustment = { mark: 80, comment: "On <appeal>", fingerprint: "older", maxMark: 100 };
  const record = { ...recordOf("Bo", { results: [resultFailing("aim.far")] }), adjustment };
  const bo = graded({ ...record, isLate: true, attempt: "attempt 2 of 2" }, SCHEME);
  const note = "Mark set by the teacher; the tests gave 70. Comment: On <appeal> (The work has";
  for (const text of [marksText([bo]), marksCsv([bo], SCHEME), textOf(pageFor([bo]))]) {
    assert.ok(text.replace("&lt;", "<").includes(note), text);
    assert.match(text, /\b80\b/);
    assert.match(text, /late, attempt 2 of 2|attempt 2 of 2,late/);
  }
  assert.match(
    textOf(feedbackPage(bo, SCHEME)),
    /80 out of 100 Your teacher set this mark. The tests gave 70. .* On (<|&lt;)appeal> Your work has/,
  );
  assert.equal(commentFor(bo), "On <appeal>");
});

Deno.test("a course site's comment names the first rule that was broken", () => {
  assert.deepEqual(
    [failing("Ann"), failing("Bo", "aim.near", "aim.far"), UNTRIED].map(commentFor),
    [
      "Your program kept every rule.",
      "It breaks this rule, and 1 more: Rule of aim.near. Your feedback page has the details.",
      "Not tried: No Java.",
    ],
  );
});
