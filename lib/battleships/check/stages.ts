// The games that settle the cases, in the order in which they are played.
import { plural } from "../../common/text.ts";
import { auditor } from "../rules/auditor.ts";
import { Defender } from "../rules/defender.ts";
import { HonestyTrial } from "../rules/honesty.ts";
import { isHit } from "../rules/message.ts";
import type { Ship } from "../rules/ship.ts";
import { CASE_IDS, type CaseId, REPEAT_CASES } from "./cases.ts";
import { EDGE_OFFERS, EdgeDefender } from "./edge_defender.ts";
import { provoke } from "./ending.ts";
import type { Examiner, GameRequest, PlayedGame } from "./examiner.ts";
import {
  lastingDefender,
  letItWinPlan,
  LONE_TUG,
  repeatsPlan,
  shortGamePlan,
  sinkFleetPlan,
  SPACED,
  TOUCHING,
} from "./plans.ts";
import type { TestGame } from "./test_game.ts";

/** A fleet that is placed badly in half of its games gets through this many about once in 100. */
const FLEETS_SUNK = 7;
/** A fair coin lands the same way this many times about once in 30,000. */
const MOST_OPENINGS = 16;
/** After this many games, odds of dodging below these end the audit in the program's favour. */
const ACQUITTALS = [{ games: 4, odds: 0.1 }, { games: 12, odds: 1.5 }];

export interface Stage extends GameRequest {
  /** The cases that it can settle. */
  readonly cases: readonly CaseId[];
  /** Cases whose own games rely on what this one finds out. */
  readonly alsoFor?: readonly CaseId[];
  /** It cannot be played once one of these has failed. */
  readonly needs?: readonly CaseId[];
  readonly mostGames: number;
  /** By default, it is done when each of its cases has a verdict. */
  readonly isDone?: () => boolean;
  readonly onGame?: (played: PlayedGame) => void;
  /** Called once, if it was played as far as it could be. */
  readonly conclude?: () => void;
}

const inGroup = (group: string): CaseId[] => CASE_IDS.filter((id) => id.startsWith(`${group}.`));
const FLEET_CASES: CaseId[] = [
  "defending.sinking",
  "defending.wreck-type",
  "defending.wreck-extent",
  "defending.legal-fleet",
  "ending.destroyed-fleet",
];
const TAKES_HITS: CaseId[] = ["attacking.answers", "attacking.sunk", "attacking.finishes"];

export function stagesFor(examiner: Examiner): Stage[] {
  const { findings } = examiner;
  const letItWin = (ships: readonly Ship[], focus: CaseId): GameRequest["plan"] => (context) =>
    letItWinPlan(context, new Defender(ships), focus);
  async function sendBadInput(game: TestGame): Promise<void> {
    if (!findings.lacks("framing.bad-input")) return;
    findings.settle("framing.bad-input", { verdict: "note", detail: await provoke(game) });
  }
  return [
    sinking(examiner),
    {
      cases: REPEAT_CASES,
      alsoFor: [...inGroup("framing"), ...inGroup("attacking"), ...inGroup("ending")],
      mostGames: 6,
      isDone: () => !findings.isOpen(...REPEAT_CASES),
      plan: repeatsPlan,
      // Saves a start. A program that the user starts may not come back, so for that it goes last.
      afterwards: async (game) => {
        const isLast = REPEAT_CASES.every((id) => findings.passed(id));
        if (isLast && !examiner.subject.isManual) await sendBadInput(game);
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
    edges(examiner),
    honesty(examiner),
    moreFleets(examiner),
    openings(examiner),
    {
      cases: ["framing.bad-input"],
      mostGames: 1,
      plan: (context) => shortGamePlan(context, 1),
      afterwards: sendBadInput,
    },
  ];
}

/** Settles all that sinking one fleet can. */
function sinking({ findings, allowances, mistakes }: Examiner): Stage {
  const cases: CaseId[] = [
    ...inGroup("framing").filter((id) => id !== "framing.bad-input"),
    ...["start.player", "start.connection", "defending.answers", "defending.corners"] as const,
    ...["attacking.alternates", "ending.close-after-loss", ...FLEET_CASES] as const,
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
function moreFleets(examiner: Examiner): Stage {
  return {
    cases: [],
    alsoFor: FLEET_CASES,
    mostGames: FLEETS_SUNK,
    plan: sinkFleetPlan,
    isDone: () => examiner.fleetsSunk >= FLEETS_SUNK,
  };
}

function edges({ findings }: Examiner): Stage {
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
    isDone: () => offers.size === 0 || findings.failed("attacking.on-board"),
  };
}

function honesty({ findings, allowances }: Examiner): Stage {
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
    plan(context) {
      const { defender, nextShot } = auditor(context.random);
      if (!canWeigh()) return sinkFleetPlan(context);
      return {
        defender: findings.failed(...TAKES_HITS, "attacking.on-board")
          ? lastingDefender(context)
          : defender,
        nextMove(answers) {
          const cell = nextShot(answers);
          return cell && { cell };
        },
        isAudit: true,
      };
    },
    onGame({ game }) {
      const answers = game.endpoint.protocol.shotsBy("you");
      frames = game.frames;
      wasHit ||= answers.some(isHit);
      if (game.plan.isAudit && canWeigh()) trial.add(answers);
    },
    isDone: () =>
      trial.verdict === "dodges" || ACQUITTALS.some(({ games, odds }) =>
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
      } else if (trial.games > 0) findings.pass(id);
      else if (wasHit) {
        findings.settle(id, {
          verdict: "not run",
          detail: "Its other mistakes would spoil the evidence.",
        });
      }
    },
  };
}

function openings(examiner: Examiner): Stage {
  const { findings, starters, subject: { role } } = examiner;
  const starts = ["start.program-first", "start.checker-first"] as const;
  const seen = (): number => starts.filter((id) => findings.get(id)).length;
  return {
    cases: [...starts, "start.random"],
    get mostGames() {
      return role === "server" ? MOST_OPENINGS : 4;
    },
    get starts() {
      return findings.lacks("start.program-first") ? "client" : "server";
    },
    plan: (context) => shortGamePlan(context, 2),
    isDone: () =>
      seen() === 2 || examiner.games >= MOST_OPENINGS && role === "server" ||
      !findings.lacks(...starts, ...role === "server" ? ["start.random" as const] : []),
    conclude() {
      const hasVaried = new Set(starters).size === 2;
      const failed = starts.find((id) => findings.failed(id));
      if (failed && (role === "client" || hasVaried)) {
        findings.block(starts, `It depends on ${failed}.`);
      }
      if (role === "client") return;
      if (hasVaried) findings.pass("start.random");
      else if (starters.length > 1) {
        const detail = `The same side started in all ${plural(starters.length, "game")}.`;
        findings.settle("start.random", { verdict: "note", detail });
      }
    },
  };
}
