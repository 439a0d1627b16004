import { listed, printable, quote } from "../common/text.ts";
import type { Launch } from "./launch.ts";
import { isTyped } from "./operate/actions.ts";
import { entersMoves } from "./operate/recipe.ts";
import type { Problem } from "./problem.ts";

const MOST_LINES_QUOTED = 4;

/** Why a program cannot play. A compiler's error alone would not say what happened. */
export function describeProblem({ kind, reason }: Problem): string {
  return kind === "did-not-build" ? `It did not build: ${reason}` : reason;
}

/** `Runs Game as a client, always on port 3333, typing "c".` */
export function describeLaunch(launch: Launch): string {
  const { label, role, fixedPort, fixedCallback, usesOwnName, input, recipe, remarks = [] } =
    launch;
  const typedAhead = input.split("\n").slice(0, -1).map((line) => quote(line));
  const answers = recipe?.setUp.flatMap(({ answers }) => answers).map(printable) ?? typedAhead;
  const verb = answers.every(isTyped) ? "typing" : "answering";
  const parts = [
    `Runs ${label && `${printable(label)} `}as a ${role}`,
    fixedPort && `always on port ${fixedPort}`,
    fixedCallback && `called back on port ${fixedCallback}`,
    usesOwnName && "at this machine's own address",
    entersMoves(recipe)
      ? "with its moves entered by us"
      : answers.length > 0 && `${verb} ${listed(answers, MOST_LINES_QUOTED)}`,
  ];
  return [`${parts.filter(Boolean).join(", ")}.`, ...remarks].join(" ");
}
