import assert from "node:assert/strict";
import { Explorer } from "../../../../lib/programs/operate/explorer.ts";
import { Follower } from "../../../../lib/programs/operate/follower.ts";
import {
  printedWording,
  type Question,
  type WindowView,
} from "../../../../lib/programs/operate/question.ts";
import type { Responder } from "../../../../lib/programs/operate/responder.ts";
import { Attempt } from "../../../../lib/programs/operate/search.ts";
import { tableTest } from "../../../support/table.ts";
import { questionIn, viewOf } from "../../../support/window_views.ts";

/** A prompt, which may end in how long it has stood (`@500`), and `~` if a message could move it on. */
function questionOf(text: string | WindowView): Question {
  if (typeof text !== "string") return questionIn(text);
  const [, printed, ms = "0", mark] = /^(.*?)(?:@(\d+))?([~…])?$/s.exec(text)!;
  const awaits = mark === "~" ? "answer-or-peer" : mark ? "unknown" : "answer";
  return { ...printedWording(printed!), awaits, quietMs: Number(ms) };
}

type Step<Brain> = string | WindowView | ((brain: Brain) => unknown);

/** Each answer, with `-` for none and `stuck` for giving up. */
function answersOf<Brain extends Responder>(brain: Brain, steps: readonly Step<Brain>[]) {
  return steps.flatMap((step) => {
    if (typeof step !== "function") {
      return brain.answer(questionOf(step))?.replaceAll('"', "") ?? (brain.stuck ? "stuck" : "-");
    }
    step(brain);
    return [];
  }).join(" ");
}
const times = <T>(count: number, step: T): T[] => Array(count).fill(step);
const rulesOf = (rules: Record<string, string>) =>
  Object.entries(rules).map(([prompt, text]) => ({ prompt, answers: text.split("; ") }));

const move = (follower: Follower) => follower.expect("move");
const end = (follower: Follower) => follower.expect("end");
const fired = (follower: Follower) => follower.hear({ isMove: true });
const takeBack = (brain: Responder) => brain.takeBack();

function followed(setUp: Record<string, string>, turn: Record<string, string>) {
  return (steps: readonly Step<Follower>[]) => {
    const follower = new Follower({ setUp: rulesOf(setUp), turn: rulesOf(turn) });
    let x = 0;
    follower.nextPoint = () => ({ x: x++, y: 9 });
    return answersOf(follower, steps);
  };
}

tableTest("a recipe's set-up", followed({ "Name:": '"a"', "Ship 1:": '"b"; "c"' }, {}), [
  [["SHIP 2:…", "Ship 3:", "Name:", "Name:"], "b c a stuck"],
  [["Other:…"], "-"],
  [["Other:"], "a"],
  [["Other:@499~", "Other:@500~"], "- a"],
  [["Press Enter", "Name:"], " a"],
  [[end, "Other:"], "stuck"],
  [["Name:", takeBack, "Name:"], "a a"],
  [[fired, "Name:~"], "-"],
  [[(follower) => follower.hear({ isMove: false }), "Name:"], "a"],
  [[viewOf("Name:")], "-"],
  [times(41, "Press Enter"), `${" ".repeat(40)}stuck`],
]);

tableTest("a recipe's moves", followed({}, { "Fire:": '"{x:0}{y:0}"', "Menu:": '"m"' }), [
  [[move, "Fire:", fired, move, "Fire:"], "09 19"],
  [["Fire:@299", "Fire:@300", "Fire:@9999"], "- 09 -"],
  [["Fire:@1999~", "Fire:@2000~"], "- 09"],
  [["Fire:@9999…"], "-"],
  [[move, "Fire:…", "Fire:@249", "Fire:@250"], "09 - 19"],
  [[move, ...times(7, "Fire:@250")], "09 19 29 39 49 59 -"],
  [[move, ...times(7, "Other:@250")], "09 19 29 39 49 59 stuck"],
  [["Menu:", "Menu:~"], "m -"],
  [[move, "Menu:~"], "m"],
  [[end, "Fire:@9999"], "stuck"],
  [[move, (follower) => follower.nextPoint = () => undefined, "Fire:"], "stuck"],
]);

tableTest("a move in two halves", followed({}, { ">": '"{y:1}"; "{x:A}"' }), [
  [[move, ">", ">", fired, move, ">", ">"], "10 A 10 B"],
  [[">@300", ">"], "10 A"],
]);

const CLICKS = [{ Place: 'click "a"' }, { Fire: "click grid 1 at {x:0},{y:0}" }] as const;
tableTest("a recipe in a window", followed(...CLICKS), [
  [[move, viewOf("Other")], "-"],
  [[move, viewOf("Fire"), viewOf("Place")], "click grid 1 at 0,9 -"],
  [[move, viewOf("Place"), viewOf("Other")], "click a click grid 1 at 0,9"],
  [[fired, move, viewOf("dialog: Other", "button A", "button B")], "-"],
  [[fired, move, viewOf("dialog: Other", "field", "button B")], "click grid 1 at 0,9"],
  [["Place"], "stuck"],
]);

const heard = (explorer: Explorer) => explorer.hear();
const MENU = viewOf("Hm", "button Random", "button Start");

tableTest("guessing", (steps: readonly Step<Explorer>[]) => {
  return answersOf(new Explorer("client", new Attempt()), steps);
}, [
  [["Name:…"], "-"],
  [["Name:~"], "Player"],
  [["Hm@699~", "Hm@700~"], "- client"],
  [["A", "B", "C", "D"], "client {host} {port} "],
  [times(3, "Name:"), "Player Player stuck"],
  [["Name:", "Name:", heard, "Name:"], "Player Player Player"],
  [["Name:", "Invalid\nName:"], "Player stuck"],
  [["Name:", "Invalid"], "Player stuck"],
  [["Name:", "Invalid\nPort:"], "Player {port}"],
  [["Name:", heard, "Invalid\nName:"], "Player Player"],
  [["No bad words\nName:", "No bad words\nName:"], "Player Player"],
  [["Name:", viewOf("dialog: Invalid", "button OK")], "Player stuck"],
  [["Name:", viewOf("dialog: Welcome", "button OK")], "Player click OK"],
  [[MENU, viewOf("dialog: Invalid", "button OK")], "click Random click OK"],
  [[MENU, MENU], "click Random click Start"],
  [[MENU, takeBack, MENU], "click Random click Start"],
  [times(121, "Press Enter"), `${" ".repeat(120)}stuck`],
]);

Deno.test("questions are counted once each, and a guess is unproven until a message comes", () => {
  const explorer = new Explorer("client", new Attempt());
  answersOf(explorer, ["Name 1:", "Name 2:", ">", ">"]);
  assert.deepEqual([explorer.questions, explorer.unproven], [3, '"client"']);
  explorer.hear();
  assert.equal(explorer.unproven, undefined);
});
