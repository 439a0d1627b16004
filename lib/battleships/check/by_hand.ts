// The two short games that a person plays with a program that we cannot operate.
import type { HumanOperator } from "../../programs/operate/human_operator.ts";
import { type Cell, CELLS } from "../rules/cell.ts";
import { ElusiveDefender } from "../rules/elusive_defender.ts";
import { covers, parseShip } from "../rules/ship.ts";
import { CASE_IDS, FLEET_CASES, REPEAT_CASES } from "./cases.ts";
import type { GameRunner } from "./game_runner.ts";
import { letItWinPlan, sinkFleetPlan } from "./plans.ts";
import type { Stage } from "./stage.ts";

const TWO_TUGS = ["tug B2 across", "tug G7 across"].map(parseShip);
/** The top rows first, where the person is asked to put the fleet. */
const TOP_DOWN = CELLS.filter(({ x, y }) => (x + y) % 2 === 0);

const LOSING = [
  "To keep it short, choose a Tug and one or two more ships, and put them in the top rows.",
  "Lay one across and one down.",
  "Fire first at the top-left cell, and then anywhere. Whatever you hit, you will lose.",
];
const WINNING = [
  "Place any fleet that has a Tug.",
  "Fire at two cells side by side, and then at two more, well away from them. You will win.",
];

/** Puts a ship under each shot where it can, so that a person wins in four. */
class YieldingDefender extends ElusiveDefender {
  protected override rearrange(target: Cell): void {
    this.ships.some((ship) =>
      this.move(ship, this.placesFor(ship).filter((place) => covers(place, target)))
    );
  }
}

export function stagesByHand({ findings, subject }: GameRunner, person: HumanOperator): Stage[] {
  const brief = (task: readonly string[]) => (): void =>
    person.tell([
      `Have the program play as the ${subject.role}, on localhost and port 3333.`,
      ...task,
      "If it offers another game, say no. If it hangs, or has no such role, press Ctrl-C.",
    ].join("\n"));
  findings.settle("honesty.fixed-fleet", {
    verdict: "not run",
    detail: "It takes too many games to try by hand.",
  });
  return [
    {
      cases: [...FLEET_CASES, ...REPEAT_CASES],
      alsoFor: CASE_IDS,
      mostGames: 2,
      starts: "server",
      onStart: brief(LOSING),
      plan: (context) => sinkFleetPlan({ ...context, likelyCells: TOP_DOWN }, { repeats: true }),
      isDone: () => !findings.isOpen("ending.destroyed-fleet"),
    },
    {
      cases: [
        "attacking.answers",
        "attacking.sunk",
        "attacking.finishes",
        "ending.close-after-win",
      ],
      needs: ["attacking.answers", "attacking.sunk"],
      mostGames: 1,
      starts: "client",
      onStart: brief(WINNING),
      plan: (context) =>
        letItWinPlan(context, new YieldingDefender(TWO_TUGS, context.random), "attacking.finishes"),
    },
  ];
}
