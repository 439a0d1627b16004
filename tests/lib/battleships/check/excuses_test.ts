import type { CaseId } from "../../../../lib/battleships/check/cases.ts";
import { excuseFor } from "../../../../lib/battleships/check/excuses.ts";
import { Chart } from "../../../../lib/battleships/rules/chart.ts";
import type { Fault } from "../../../../lib/battleships/rules/fault.ts";
import type { Subject } from "../../../../lib/check/subject.ts";
import { tableTest } from "../../../support/table.ts";

interface Incident {
  /** Who operated the program. `laid`: we also placed its ships. */
  readonly by?: "person" | "recipe" | "laid";
  readonly stuck?: string;
  readonly hands?: { isSettingUp?: boolean; hasRetried?: boolean };
  /** The cells at which it has been hit. The last shot was at 5,6. */
  readonly hits?: readonly (readonly [x: number, y: number])[];
}

const TARGET = { x: 5, y: 6 };
const SLIP = "It may have been a slip.";
const SHOTS = "The shots that we entered did not come out as we meant them.";
const SHIPS = "Its ships are not where we meant to put them.";
const fire = { type: "fire", cell: TARGET };
/** A wreck from 5,`minY` to 5,`maxY`. */
const wreck = (minY: number, maxY: number) => ({
  kind: "ship-shape",
  bytes: Uint8Array.of(5, 0, 0, 5, 6, 0, 5, 5, minY, maxY, 6),
});
const ASTRAY = { by: "laid", hits: [[9, 9], [9, 0], [5, 5]] } as const;

tableTest("a fault is excused only if we or a person may have caused it", (
  [id, fault, { by, stuck, hands, hits = [] }]: readonly [CaseId, object, Incident],
) => {
  const chart = new Chart(hits.map(([x, y]) => ({ type: "hit", cell: { x, y } })));
  const game = { hands, chart, question: { chart, target: TARGET, firstCoordinate: 0 } };
  const turn = [{ prompt: "", answers: ['"{x:0}"'] }];
  const recipe = by && { setUp: [], turn, hasStandardLayout: by === "laid" };
  const subject = (by === "person" ? { person: {} } : { recipe }) as Subject;
  return excuseFor(
    { id, fault: fault as Fault, state: { output: [], stuck }, game: game as never },
    subject,
  );
}, [
  [["defending.answers", { kind: "closed" }, { by: "person" }], SLIP],
  [["defending.answers", { kind: "timeout" }, { by: "person" }], SLIP],
  [["attacking.on-board", { kind: "cell-off-board" }, { by: "person" }], SLIP],
  [["defending.legal-fleet", { kind: "no-tug" }, { by: "person" }], SLIP],
  [["framing.length", { kind: "length" }, { by: "person" }], undefined],
  [["defending.answers", { kind: "closed" }, { stuck: "So." }], "So."],
  [["defending.answers", { kind: "timeout" }, { stuck: "So." }], "So."],
  [["framing.length", { kind: "length" }, { stuck: "So." }], undefined],
  [
    ["defending.answers", { kind: "timeout" }, { hands: { isSettingUp: true } }],
    "It did not take all of the answers that set it up before.",
  ],
  [["defending.answers", { kind: "timeout" }, { by: "laid" }], undefined],
  [["attacking.answers", { kind: "endless" }, { by: "recipe" }], SHOTS],
  [["attacking.answers", { kind: "endless" }, {}], undefined],
  [["attacking.on-board", { kind: "cell-off-board", bytes: [] }, { by: "recipe" }], SHOTS],
  [["attacking.on-board", { kind: "timeout" }, { by: "recipe" }], undefined],
  ...([[fire, true, SHOTS], [fire, false, undefined], [{ type: "hit" }, true, undefined]] as const)
    .map(([message, hasRetried, excuse]) =>
      [
        ["attacking.alternates", { kind: "out-of-turn", message }, {
          by: "recipe",
          hands: { hasRetried },
        }],
        excuse,
      ] as const
    ),
  [["defending.legal-fleet", { kind: "impossible" }, { by: "recipe" }], SHIPS],
  [["defending.legal-fleet", { kind: "impossible" }, {}], undefined],
  [["defending.legal-fleet", { kind: "impossible" }, { by: "recipe", hits: [[1, 1]] }], undefined],
  [["defending.legal-fleet", { kind: "no-tug" }, { by: "laid" }], SHIPS],
  [["defending.legal-fleet", { kind: "no-tug" }, { by: "recipe" }], undefined],
  [["defending.legal-fleet", { kind: "extra-ship" }, { by: "laid", hits: [[1, 1]] }], undefined],
  [["defending.legal-fleet", { kind: "extra-ship" }, ASTRAY], SHIPS],
  [["defending.wreck-type", { kind: "ship-type" }, ASTRAY], undefined],
  [["defending.wreck-extent", wreck(5, 6), ASTRAY], SHIPS],
  [["defending.wreck-extent", wreck(5, 5), ASTRAY], undefined],
  [["defending.wreck-extent", wreck(5, 7), ASTRAY], undefined],
]);
