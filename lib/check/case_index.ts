// The index of cases, which the manual, the checker and each student's feedback all draw on.
import { plural } from "../common/text.ts";
import type { Checker } from "./checker.ts";
import type { ExchangeLine } from "./exchange.ts";
import { marksForCase, rounded, USUAL_PENALTY } from "./marks.ts";
import type { MarkRules } from "./result.ts";

/** Past this, what was sent is not padded, so that one long message does not widen every line. */
const WIDEST_SENT = 36;

export interface CaseEntry {
  readonly id: string;
  readonly rule: string;
  /** What it is worth, in a sentence or two. */
  readonly marks: string;
  /** The right exchange and then the wrong one. */
  readonly exchanges: readonly { readonly title: string; readonly lines: readonly string[] }[];
}

export function entryFor(id: string, checker: Checker, rules: MarkRules = checker): CaseEntry {
  const { rule, isOpenPoint } = checker.cases.find((it) => it.id === id)!;
  const { before, right, wrong } = checker.examples[id]!;
  const widths = [...before, ...right, ...wrong].map(({ sent }) => sent.length);
  const width = Math.max(0, ...widths.filter((it) => it <= WIDEST_SENT));
  const written = ({ by, sent, meaning }: ExchangeLine): string =>
    `${by}  ${sent.padEnd(width)}  ${meaning}`.trimEnd();
  const [rightTitle, wrongTitle] = isOpenPoint
    ? ["The usual reading", "Another, which is noted"]
    : ["Right", "Wrong"];
  return {
    id,
    rule,
    marks: isOpenPoint ? "It carries no marks, and never fails." : marksOf(id, checker, rules),
    exchanges: [
      { title: rightTitle, lines: [...before, ...right].map(written) },
      { title: wrongTitle, lines: [...before, ...wrong].map(written) },
    ],
  };
}

function marksOf(id: string, { cases }: Checker, rules: MarkRules): string {
  const { vitalCases = [], penalty = USUAL_PENALTY } = rules;
  const share = marksForCase(id, cases, rules);
  const worth = `It is worth ${plural(rounded(share), "mark")}.`;
  return share > 0 && penalty > 0 && vitalCases.includes(id)
    ? `${worth} An ordinary game depends on it, so failing it can also cost ${penalty}% of your remaining marks.`
    : worth;
}

export function describeEntry({ id, rule, marks, exchanges }: CaseEntry): string {
  const shown = exchanges.flatMap((
    { title, lines },
  ) => ["", `${title}:`, ...lines.map((it) => `  ${it}`)]);
  return [id, rule, marks, ...shown].join("\n");
}
