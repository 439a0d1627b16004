// Writes the manual's indexes of cases from the checkers' own lists.
import { entryFor } from "../lib/check/case_index.ts";
import { groupOf } from "../lib/check/result.ts";
import { CHECKED_BATTLESHIPS, CHECKED_TANK, type CheckedGame } from "../lib/cli/check/games.ts";
import { ROOT, runTool } from "./toolchain.ts";

export const INDEXES = [
  { path: "docs/cases.md", game: CHECKED_BATTLESHIPS, pages: ["check.md", "protocol.md"] },
  { path: "docs/tank-cases.md", game: CHECKED_TANK, pages: ["tank-check.md", "tank-protocol.md"] },
];

export function indexOf({ checker, prefix }: CheckedGame, [check, protocol]: string[]): string {
  const command = [...prefix, "check"].join(" ");
  const groups = Map.groupBy(checker.cases, groupOf);
  const blocks = [
    `# The cases of the ${checker.title} checker`,
    "<!-- Written by `deno task build:cases`. Change the checker's cases and examples instead. -->",
    `A **case** is one rule of [the protocol](${protocol}) that [\`${command}\`](${check}) tries on ` +
    "your program. This page gives each one's rule, its marks out of 100, and an exchange that " +
    "keeps the rule beside one that breaks it. The wrong one is only one way to go wrong. Your " +
    "teacher may have [changed the marks](grading.md#marks).",
    "To read one entry in a terminal:",
    fenced("sh", [`battleships ${command} --explain ${checker.cases[0]!.id}`]),
    [...groups.keys()].map((group) =>
      `- [\`${group}\`](#${group}), ${checker.weights[group]} marks: ${checker.groupTitles[group]}`
    ).join("\n"),
  ];
  for (const [group, cases] of groups) {
    blocks.push(`## ${group}`);
    for (const { id, rule, marks, exchanges } of cases.map(({ id }) => entryFor(id, checker))) {
      const shown = exchanges.map(({ title, lines }) => [`${title}:`, ...lines].join("\n"));
      blocks.push(`### ${id}`, `${rule} ${marks}`, fenced("text", [shown.join("\n\n")]));
    }
  }
  return `${blocks.join("\n\n")}\n`;
}

function fenced(language: string, lines: readonly string[]): string {
  return ["```" + language, ...lines, "```"].join("\n");
}

if (import.meta.main) {
  for (const { path, game, pages } of INDEXES) {
    await Deno.writeTextFile(`${ROOT}${path}`, indexOf(game, pages));
    await runTool(Deno.execPath(), ["fmt", "--quiet", `${ROOT}${path}`]);
  }
}
