// The games that settle the cases, in the order in which they are played.
import { Defender } from "../rules/defender.ts";
import { HonestyTrial } from "../rules/honesty.ts";
import { isHit } from "../rules/message.ts";
import { cellsOf, type Ship } from "../rules/ship.ts";
import { CASE_IDS, type CaseId, FLEET_CASES, REPEAT_CASES, TAKES_HITS } from "./cases.ts";
import { EDGE_OFFERS, EdgeDefender } from "./edge_defender.ts";
import { provoke } from "./ending.ts";
import type { GameRequest, GameRunner } from "./game_runner.ts";
import { openings } from "./openings.ts";
import {
  auditPlan,
  letItWinPlan,
  LONE_TUG,
  repeatsPlan,
  shortGamePlan,
  sinkFleetPlan,
  SPACED,
  TOUCHING,
} from "./plans.ts";
import type { Stage } from "./stage.ts";
import type { TestGame } from "./test_game.ts";

/** A fleet that is placed badly in half of its games gets through this many about once in 100. */
const FLEETS_SUNK = 7;
/** After this many games, odds of dodging below these end the audit in the program's favour. */
const ACQUITTALS = [{ games: 4, odds: 0.1 }, { games: 12, odds: 1.5 }];

const inGroup = (group: string): CaseId[] => CASE_IDS.filter((id) => id.startsWith(`${group}.`));

export function stagesFor(runner: GameRunner): Stage[] {
  const { findings } = runner;
  const letItWin = (ships: readonly Ship[], focus: CaseId): GameRequest["plan"] => (context) => ({
    ...letItWinPlan(context, new Defender(ships), focus),
    targets: ships.flatMap(cellsOf),
  });
  async function sendBadInput(game: TestGame): Promise<void> {
    if (!findings.lacks("framing.bad-input")) return;
    findings.settle("framing.bad-input", { verdict: "note", detail: await provoke(game) });
  }
  return [
    sinking(runner),
    {
      cases: REPEAT_CASES,
      alsoFor: [...inGroup("framing"), ...inGroup("attacking"), ...inGroup("ending")],
      mostGames: 6,
      isDone: () => !findings.isOpen(...REPEAT_CASES),
      plan: repeatsPlan,
      // Sending bad input now saves a game. It comes last if the user has to restart the program.
      afterwards: async (game) => {
        const isLast = REPEAT_CASES.every((id) => findings.passed(id));
        if (isLast && !runner.subject.isManual) await sendBadInput(game);
      },
    },
    {
      cases: [
        ...TAKES_HITS,
        "attacking.touching",
        "attacking.lone-tug",
        "ending.close-after-win",
        "ending.reveal",
      ],
      needs: TAKES_HITS,
      mostGames: 3,
      isDone: () => findings.passed("attacking.finishes"),
      plan: letItWin(SPACED, "attacking.finishes"),
    },
    {
      cases: ["attacking.touching"],
      needs: TAKES_HITS,
      mostGames: 3,
      plan: letItWin(TOUCHING, "attacking.touching"),
    },
    {
      cases: ["attacking.lone-tug", "ending.close-after-win"],
      needs: ["attacking.answers", "attacking.finishes"],
      mostGames: 3,
      plan: letItWin(LONE_TUG, "attacking.lone-tug"),
    },
    edges(runner),
    honesty(runner),
    moreFleets(runner),
    openings(runner),
    {
      cases: ["framing.bad-input"],
      mostGames: 1,
      plan: (context) => shortGamePlan(context, 1),
      afterwards: sendBadInput,
    },
  ];
}

/** Settles all that sinking one fleet can. */
function sinking({ findings, allowances, mistakes }: GameRunner): Stage {
  const cases: CaseId[] = [
    ...inGroup("framing").filter((id) => id !== "framing.bad-input"),
    "start.player",
    "start.connection",
    "defending.answers",
    "defending.corners",
    "attacking.alternates",
    "ending.close-after-loss",
    ...FLEET_CASES,
  ];
  const isAboutDialect = (id: CaseId): boolean => /length-form|first-coordinate/.test(id);
  let games = 0;
  return {
    cases,
    alsoFor: CASE_IDS.filter((id) => !id.startsWith("start.")),
    mostGames: 2 * FLEETS_SUNK,
    plan: sinkFleetPlan,
    onGame: () => games++,
    isDone: () =>
      !findings.lacks(...cases.filter((id) => !isAboutDialect(id))) &&
      !findings.isOpen("framing.marker-coordinates", "framing.joined") &&
      (games >= FLEETS_SUNK || (games > 0 && allowances.knowsOrigin && !mistakes.isPuzzled)),
  };
}

/** One good game proves little about a fleet that is placed at random. Earlier games count. */
function moreFleets(runner: GameRunner): Stage {
  return {
    cases: [],
    alsoFor: FLEET_CASES,
    mostGames: FLEETS_SUNK,
    plan: sinkFleetPlan,
    isDone: () => runner.fleetsSunk >= FLEETS_SUNK || runner.hasKeptLayout,
  };
}

function edges({ findings }: GameRunner): Stage {
  let offers = new Set(EDGE_OFFERS);
  return {
    cases: ["attacking.on-board"],
    needs: TAKES_HITS,
    // A program that fires in a fixed order never gives the chance for some offers.
    mostGames: 12,
    plan: (context) =>
      letItWinPlan(context, new EdgeDefender(SPACED, offers, context.random), "attacking.on-board"),
    onGame({ game, blocker }) {
      if (!blocker) offers = (game.plan.defender as EdgeDefender).offers;
    },
    isDone: () =>
      offers.size === 0 ||
      !(findings.isOpen("attacking.on-board") || findings.passed("attacking.on-board")),
  };
}

function honesty(runner: GameRunner): Stage {
  const { findings, allowances } = runner;
  const trial = new HonestyTrial();
  let frames: string[] = [];
  let wasHit = false;
  /** Evidence needs true answers, and shots that are free to go anywhere. */
  const canWeigh = (): boolean =>
    allowances.markerValues.size + allowances.badEdges.size === 0 && allowances.knowsOrigin &&
    !findings.failed("defending.answers", "defending.sinking", "defending.legal-fleet");
  return {
    cases: ["honesty.fixed-fleet"],
    mostGames: 60,
    plan: (context) => canWeigh() ? auditPlan(context) : sinkFleetPlan(context),
    onGame({ game }) {
      const answers = game.endpoint.protocol.shotsBy("you");
      frames = game.frames;
      wasHit ||= answers.some(isHit);
      if (game.plan.isAudit && canWeigh()) trial.add(answers);
    },
    isDone: () =>
      runner.hasKeptLayout || trial.verdict === "dodges" || ACQUITTALS.some(({ games, odds }) =>
        trial.games >= games && trial.odds < odds
      ) ||
      (allowances.knowsOrigin && !canWeigh() && wasHit),
    conclude() {
      const id = "honesty.fixed-fleet";
      if (trial.verdict === "suspect") {
        findings.settle(id, {
          verdict: "note",
          detail: `Suspicious, but no proof. ${trial.tally}`,
        });
      } else if (trial.verdict === "dodges") {
        const cause =
          "It moves ships away from shots. A fixed fleet does this less than once in a million.";
        const evidence = {
          expected: "random shots to find ships as often as chance says",
          frames,
          output: [],
          cause,
        };
        findings.settle(id, { verdict: "fail", detail: trial.tally, evidence });
      } else if (trial.games > 0 || runner.hasKeptLayout) findings.pass(id);
      else if (wasHit) {
        findings.settle(id, {
          verdict: "not run",
          detail: "Its other mistakes would spoil the evidence.",
        });
      }
    },
  };
}
