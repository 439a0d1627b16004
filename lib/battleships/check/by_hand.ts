// The two short games that a person plays with a program that we cannot operate.
import type { HumanOperator } from "../../programs/operate/human_operator.ts";
import type { Random } from "../../common/random.ts";
import { type Cell, CELLS } from "../rules/cell.ts";
import { ElusiveDefender } from "../rules/elusive_defender.ts";
import type { Answer } from "../rules/message.ts";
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
  "You will win with these four shots:",
  "  1. the top-left corner",
  "  2. the cell just below that",
  "  3. the bottom-right corner",
  "  4. the cell just above that",
];
const SHOTS_TO_WIN = 4;
const GAMES_A_ROLE = 2;

/** Puts a ship under each shot where it can, and guides a person who has not won in four. */
class YieldingDefender extends ElusiveDefender {
  readonly #answers: Answer[] = [];

  constructor(random: Random, private readonly person: HumanOperator) {
    super(TWO_TUGS, random);
  }

  override answer(cell: Cell): Answer {
    const answer = super.answer(cell);
    const isLate = this.#answers.push(answer) >= SHOTS_TO_WIN && answer.type !== "destroyed";
    if (isLate) this.person.tell(`You have not won yet. ${this.#advice()}`);
    return answer;
  }

  /** It names a shot by its number, since each program names cells in its own way. */
  #advice(): string {
    const afloat = this.ships.filter((ship) =>
      !this.#answers.some(({ type, cell }) => type === "sunk" && covers(ship, cell))
    );
    const hit = this.#answers.findIndex(({ type, cell }) =>
      type === "hit" && afloat.some((ship) => covers(ship, cell))
    );
    return hit < 0
      ? "Fire at a new cell, well away from all of your shots so far."
      : `Your shot number ${hit + 1} hit a ship that is still afloat. ` +
        "Fire at a new cell just above, below, left or right of that shot.";
  }

  protected override rearrange(target: Cell): void {
    this.ships.some((ship) =>
      this.move(ship, this.placesFor(ship).filter((place) => covers(place, target)))
    );
  }
}

export function stagesByHand({ findings, subject }: GameRunner, person: HumanOperator): Stage[] {
  const { role, rolesByHand: roles = [role] } = subject;
  const gamesBefore = GAMES_A_ROLE * roles.indexOf(role);
  const brief = (game: number, task: readonly string[]) => (): void =>
    person.tell([
      `Game ${gamesBefore + game} of ${GAMES_A_ROLE * roles.length}, as the ${role}`,
      `Have the program play as the ${role}, on localhost and port 3333.`,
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
      onStart: brief(1, LOSING),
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
      onStart: brief(2, WINNING),
      plan: (context) =>
        letItWinPlan(context, new YieldingDefender(context.random, person), "attacking.finishes"),
    },
  ];
}
