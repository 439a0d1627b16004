import { blackboardLayout } from "../../../../lib/check/sheets/blackboard.ts";
import { brightspaceLayout } from "../../../../lib/check/sheets/brightspace.ts";
import { canvasLayout } from "../../../../lib/check/sheets/canvas.ts";
import { commentEdits } from "../../../../lib/check/sheets/comments.ts";
import { editedBytes } from "../../../../lib/check/sheets/edits.ts";
import { readGradebook } from "../../../../lib/check/sheets/gradebook.ts";
import type { SheetLayout } from "../../../../lib/check/sheets/layout.ts";
import { moodleLayout } from "../../../../lib/check/sheets/moodle.ts";
import { readTable, type SheetTable } from "../../../../lib/check/sheets/table.ts";
import { orMessage, tableTest } from "../../../support/table.ts";

const bytesOf = (text: string) => Uint8Array.from(text, (it) => it.charCodeAt(0));
const tableOf = (text: string) => readTable("s", new TextEncoder().encode(text), (it) => it)!;

/** A sheet's columns for marks, and then its people, with only what each has. */
const summaryBy = (read: (table: SheetTable) => SheetLayout | undefined) =>
  orMessage((text: string) => {
    const layout = read(tableOf(text));
    return layout && [
      ...layout.items.map(({ column, title, maximum, commentColumn, formatColumn, warning }) =>
        [`${column}:${title}`, maximum, commentColumn, formatColumn, warning && "warned"]
          .map((part) => part ?? "").join("/").replace(/\/+$/, "")
      ),
      ...layout.people.map(({ label, logins, groups, isLocked }) =>
        [label, logins.filter(Boolean), groups, isLocked ? "locked" : ""].join("/")
          .replace(/\/+$/, "")
      ),
    ].join("; ");
  });

tableTest("Blackboard's columns", summaryBy(blackboardLayout), [
  ["Username,A", undefined],
  ["Benutzername,Vorname,Nachname,A |1\nal,Ann,Lee", "3:A; Ann Lee (al)/al"],
  ["Username,A |1,Feedback to User,x,y,z,B |2", "1:A//2; 6:B"],
  ["Username,A |1,B [Pts: 1.000 Score] |_2_1,C [Pts： 2.5] | 3", "1:A; 2:B/1000; 3:C/2.5"],
  ["Username,A [Pts: up to 9] |1,B [Pts: 9 Text] |2,Weighted Total |3,Overall Grade |4", ""],
  [
    "Username,A [Pts: 9 Letter] |1,B [Pts: 9 Complete/Incomplete] |2",
    "1:A/9///warned; 2:B/9///warned",
  ],
  ["x,y,z,A |1\nLee,Ann,al\nNo,Body,", "3:A; Ann Lee (al)/al"],
  ["x,y,Username,Student ID,A |1\nLee,Ann,al,7", "4:A; al/al,7"],
  ...["x,y,A |1", "x,y,Last Access,A |1"].map((text) =>
    [text, "s:1: This Blackboard sheet has no Username column. Download it again."] as const
  ),
  ["Feedback Format,Username,A |1,Feedback to User", "2:A//3/0"],
  ["Username,A |1,w,x,y,z,B |2,x,y,z", "1:A//4/5; 6:B"],
  ["Username,A |1,Kommentar,y,,B |2,x,y", "1:A//2/3; 5:B"],
  ["Username,A |1,Feedback to Learner,B |2", "1:A//2; 3:B"],
  ["Username,A |1,Feedback to User,Feedback Format,x,B |2", "1:A//2/3; 5:B"],
]);

tableTest("Brightspace's columns", summaryBy(brightspaceLayout), [
  ["Name,A Points Grade", undefined],
  ["Username,A <P: 5>", undefined],
  ["Username,A <P: 5>,End-of-Line Indicator", "1:A/5"],
  ["Email,A Points Grade,B Points Grade <Numeric MaxPoints:2.5 Weight:9>,C <P:1>", "1:A; 2:B/2.5"],
  ["OrgDefinedId,Name,Team,A Points Grade\n#7,Ann,Red\n,Bob", "3:A; Ann (7)/7/Red"],
  ["Username,x,y,A Points Grade\nal,Lee,Ann", "3:A; al/al/Lee,Ann"],
  ["u,x,y,z,A Text Grade <P:1>,B <P:5>,e\n#al,Lee,Ann,Red,,,#", "5:B/5; Ann Lee (al)/al/Red"],
  ["u,x,B <P:5>,e\n#al,Lee,,#", "2:B/5; al/al/Lee"],
  ["u,B <P:5>,#\n#al,,#", undefined],
]);

tableTest("Canvas's columns", summaryBy(canvasLayout), [
  ["Student,ID,A", undefined],
  ["ID,Section,A (1)", undefined],
  ["Student,Section,A (1)", undefined],
  ["Student,ID,A (1),Total\n,,Manual\nPuntos,,10\nAnn,7", "2:A/10; Ann (7)"],
  ["Student,ID,A (1)\nAnn,7,3\nPoints Possible,,10", "2:A/10; Ann (7)"],
  ["Student,ID,A (1)\nAnn,7,3", "2:A; Ann (7)"],
  ["LastName,FirstName,ID,Section,SIS Login ID,A,\nLee,Ann,7,,al", "5:A; Lee, Ann (7)/al"],
  ["Student,ID,Section,A,Total\nPoints Possible,,,10,(read only)", "3:A/10"],
]);

const TIMED = "Last modified (grade)";
tableTest("Moodle's columns", summaryBy(moodleLayout), [
  ["Identifier,Name", undefined],
  ["Grade,Identifier,Status,Full name\n,P7,ok,Ann", "0:Grade////warned; Ann (P7)"],
  ["Note,Identifier,t (x)\n,P7", "0:Note; P7"],
  ["i,g,t (x)\nP7,,10", undefined],
  ["i,g,m,Comment (x),c\nP7,,10", "1:g/10/4; P7"],
  ["Identifier,Grade\nP 7", "1:Grade////warned; P 7"],
  [
    `Identifier,Name,Email,Group,Grade,Max,Open,${TIMED},x\nP7,Ann,a@b,Red,,10,No`,
    "4:Grade/10; Ann (P7)/a@b/Red/locked",
  ],
  [
    `Identifier,Vorname,Nachname,Grade,Max,${TIMED},Feedback comments\nP7,Ann,Lee,,10,,No`,
    "3:Grade/10/6; Ann Lee (P7)",
  ],
  ["i,n,s,g,m,t (x),c\nP7,Ann,ok,,10\nP8,Bob,ok,3,10", "3:g/10/6; Ann (P7)//ok; Bob (P8)//ok"],
  ["i,s,x,g,m,t (x)\nP7,ok,a,,10\nP8,ok,b,,10", "3:g/10; P7//ok,a; P8//ok,b"],
  ["i,Statut,x,Note,m,t (x),y,Commentaires\nP7,ok,a,,10", "3:Note/10/7; P7//ok,a"],
  ["i,n,g,m,t (x)\nP7,Ann,,10", "2:g/10; P7//Ann"],
  ["i,g,m,t (x)\nP7,,10\nP8,,11", undefined],
  ["i,g,m,t (x)\nnotes\nP7,,10", undefined],
  ["i,Grade,m,t\nP7,,10", undefined],
  ["P6,g,m,t (x)\nP7,,10", undefined],
  ...["Identifier,Grade,Scale\nP7", 'i,g,m,x,t (x)\nP7,,"bad\ngood"'].map((text) =>
    [
      text,
      "s:1: This Moodle assignment is graded on a scale, which takes no numbers. Set its " +
      "grade type to Point, and download the worksheet again.",
    ] as const
  ),
]);

tableTest("a file of another kind is named", async (text: string) => {
  const message = await orMessage(() => readTable("s", bytesOf(text), () => "This is a table."))(0);
  return /This is (.*?)(, whatever|\. |\.$)/.exec(String(message))![1];
}, [
  ["PK\x03\x04", "an .xlsx, .ods or zip file"],
  ["PKey,a", "a table"],
  ["\xd0\xcf\x11\xe0", "an Excel workbook"],
  ["%PDF", "a PDF file"],
  ["\xef\xbb\xbf <HTML", "a web page or XML"],
  ["<?xml", "a web page or XML"],
  ["<5,a", "a table"],
  ["{\\rtf", "rich text"],
  ["name,mark,comment\0", "not a text file"],
]);

tableTest("a header may be under nineteen other rows", (above: number) => {
  return readTable("s", bytesOf(`${"x\n".repeat(above)}a|b`), ({ header }) => header.line);
}, [[19, 20], [20, undefined]]);

tableTest("an edit quotes a cell only if it must, or its row does", (
  [text, column, added]: readonly [string, number, string],
) => {
  const table = tableOf(text);
  const edit = { row: table.header, column, text: added, isAdded: added.startsWith("+") };
  return new TextDecoder().decode(editedBytes(table, [edit]));
}, [
  [["a;b", 1, "1,5"], "a;1,5"],
  [["a,b", 1, "1,5"], 'a,"1,5"'],
  [["a,b", 1, '+"'], 'a,"b+"""'],
  [['a,"b"', 1, '+"'], 'a,"b+"""'],
  [['a,"b"', 1, "é"], 'a,"é"'],
  [['"a",', 1, "1"], '"a","1"'],
  [["a,b\r\n", 3, "1"], "a,b,,1\r\n"],
]);

tableTest("a comment is written as the site will show it", (
  [cells, comment, isUnicode = true]: readonly [string, string, boolean?],
) => {
  const item = { column: 0, title: "", commentColumn: 1, formatColumn: 2 };
  const options = { comment, earlierComments: ["", "<old>"], isUnicode };
  return commentEdits(tableOf(`x,${cells}`).header, item, options).map(({ text }) => text);
}, [
  [[",HTML", " \n"], []],
  [[",", "a\n\u202eb"], ["a b", "SMART_TEXT"]],
  [[",HTML", '<é&">'], ["&lt;é&amp;&quot;&gt;"]],
  [[",HTML", "é😀", false], ["&#233;&#128512;"]],
  [[",HTML", "=1, -2 a-b"], ["&#61;1, &#45;2 a-b"]],
  [[",PLAIN_TEXT", "@é<;+"], ["'@é<;'+"]],
  [[",Plain", "é中", false], ["e?"]],
  [["so <new>,HTML", "<new>"], []],
  [["so &lt;new&gt;,HTML", "<new>"], []],
  [["so &lt;old&gt;!,HTML", "A$$B $<"], ["so A$$B $&lt;!"]],
  [["so <old>!,PLAIN_TEXT", "'$' $&"], ["so '$' $&!"]],
  [["so <old>!,HTML", "new"], ["so new!"]],
  [["so,HTML", "new"], [" new"]],
]);

tableTest("the column for marks is the one that is asked for, or the game's", (
  [titles, column]: readonly string[],
) => {
  const bytes = bytesOf(`Username,${titles}\nal`);
  return orMessage(() => readGradebook("s", bytes, { title: "Ships", column }).column)(0);
}, [
  [["Essay |1"], "Essay |1"],
  [["Essay |1,My ship |2"], "My ship |2"],
  [["a b |1,A B |2", "A B |2"], "A B |2"],
  [["a b |1,c |2", " A  B "], "a b |1"],
  [
    ["c |3,a |1,A |2", "a"],
    's has more than one column for marks called "a". It has "a |1", "A |2" and "c |3".',
  ],
  [["a |1", "b"], 's has no column for marks called "b". It has "a |1".'],
]);

tableTest("a Canvas row that is plainly the student's needs no warning", (name: string) => {
  const sheet = new TextEncoder().encode('Student,ID,A (1)\nPoints Possible,,10\n"Lée, Ann",7');
  const student = { name, id: "7", site: "canvas", mark: 1, maxMark: 2, comment: "" } as const;
  return readGradebook("s", sheet, { title: "" }).fill([student]).warnings;
}, [
  ["7", []],
  ["Ann Lee", []],
  ["leann", []],
  ["team", ["team (7) has the ID of Lée, Ann (7). If it is a group, give the others its mark."]],
]);
