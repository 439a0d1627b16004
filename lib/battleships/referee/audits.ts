// Unrated games against an auditor, hidden among a program's others.
import { Random } from "../../common/random.ts";
import type { AuditTrial } from "../../tournament/audit_book.ts";
import type { AuditGame } from "../../tournament/game_result.ts";
import type { Match } from "../../tournament/schedule.ts";
import { earlyEntrants } from "../../tournament/tournament.ts";
import { HonestyTrial } from "../rules/honesty.ts";
import { Auditor } from "./auditor.ts";
import { builtInContender, type Contender } from "./contender.ts";
import { formatShots, parseShots } from "./moves.ts";
import { answersTo, type Pairing } from "./pairing.ts";
import type { BattleshipsTournament } from "./schedule.ts";

/** A program gets this many audits for each rated game, within the bounds below. */
const AUDIT_SHARE = 0.04;
const [FEWEST_AUDITS, MOST_AUDITS] = [6, 24];
/** A small field is quick to play, so it can afford more. */
const SMALL_FIELD = { entrants: 16, audits: 12 };
/** While the odds that a program dodges are above this, it gets more audits, up to the limit. */
const ODDS_TO_GO_ON = 2;
const MOST_IN_A_MATCH = 60;
/** A sequential test may stop at any time, so its audits all come this early. */
const SEQUENTIAL_SPAN = 10;

export function newAuditTrial(): AuditTrial {
  const trial = new HonestyTrial();
  return {
    add: ({ moves }) => trial.add(parseShots(moves)),
    conclusion() {
      const { verdict, tally } = trial;
      if (verdict === "no-sign") return undefined;
      return {
        isProved: verdict === "dodges",
        reason: `It moves its ships away from shots. ${tally}`,
      };
    },
  };
}

/** The numbers of the games before which a player is audited. They follow from the seed alone. */
export function auditsDue(
  tournament: BattleshipsTournament,
  match: Match,
  player: number,
): number[] {
  const { seed, games, gauntlet, sprtElo } = tournament;
  const rival = match.players.find((other) => other !== player)!;
  // Later entrants are not counted, so that adding one does not move this match's audits.
  const field = Math.max(earlyEntrants(tournament), player + 1, rival + 1);
  const rivals = gauntlet && player > 0 ? 1 : field - 1;
  const rated = sprtElo === undefined ? rivals * games : Math.min(games, SEQUENTIAL_SPAN);
  const fewest = field <= SMALL_FIELD.entrants ? Math.min(rated, SMALL_FIELD.audits) : 0;
  const audits = Math.max(
    FEWEST_AUDITS,
    fewest,
    Math.min(MOST_AUDITS, Math.floor(AUDIT_SHARE * rated)),
  );
  // Its games, rival by rival, are cut into equal stretches, with one audit at random in each.
  const random = new Random(seed).fork(`audits ${player}`);
  const place = gauntlet && player > 0 ? 0 : rival - Number(rival > player);
  const start = place * games + (match.firstGame - 1) % games;
  return Array.from(
    { length: audits },
    (_, n) => Math.floor((n + random.fraction()) * rated / audits) - start,
  )
    .filter((offset) => offset >= 0 && offset < match.games).map((offset) =>
      match.firstGame + offset
    );
}

/** One program's audits in one match. */
export class MatchAudit {
  readonly #trial = new HonestyTrial();
  #played = 0;
  #hasForfeited = false;

  constructor(
    private readonly player: number,
    private readonly contender: Contender,
    private readonly due: readonly number[],
    private readonly random: Random,
  ) {}

  /** Plays the audits that come before a game. */
  async playBefore(game: number, pairing: Pairing): Promise<AuditGame[] | "overloaded"> {
    const due = this.due.filter((number) => number === game).length;
    const audits: AuditGame[] = [];
    const isWanted = (): boolean =>
      audits.length < due || (due > 0 && this.#trial.odds > ODDS_TO_GO_ON);
    while (isWanted() && this.#mayGoOn()) {
      const audit = await this.#playOne(pairing);
      if (audit === "overloaded") return audit;
      audits.push(audit);
    }
    return audits;
  }

  #mayGoOn(): boolean {
    return !this.#hasForfeited && this.#played < MOST_IN_A_MATCH &&
      this.#trial.verdict !== "dodges";
  }

  async #playOne(pairing: Pairing): Promise<AuditGame | "overloaded"> {
    this.#played++;
    const random = this.random.fork(this.#played);
    const side = random.below(2);
    const played = await pairing.play(
      [this.contender].toSpliced(1 - side, 0, builtInContender(() => new Auditor(random), {})),
    );
    if (played === "overloaded") return played;
    const answers = answersTo(played, 1 - side);
    const charge = played.charges[side];
    this.#trial.add(answers);
    this.#hasForfeited = charge !== undefined;
    return {
      player: this.player,
      moves: formatShots(answers),
      lie: charge?.isLie ? charge.reason : undefined,
    };
  }
}
