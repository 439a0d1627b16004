// Unrated games against an auditor, hidden among a program's others.
import { Random } from "../../common/random.ts";
import { memoryTransports } from "../../net/transport.ts";
import type { AuditTrial } from "../../tournament/audit_book.ts";
import type { AuditGame } from "../../tournament/game_result.ts";
import type { Match } from "../../tournament/schedule.ts";
import { earlyEntrants } from "../../tournament/tournament.ts";
import { Endpoint } from "../engine/endpoint.ts";
import { playTactics } from "../engine/play_tactics.ts";
import { auditor } from "../rules/auditor.ts";
import { HonestyTrial } from "../rules/honesty.ts";
import { type Contender, inMemorySeat, NO_PROCESS } from "./contender.ts";
import { formatShots, parseShots } from "./moves.ts";
import type { Pairing } from "./pairing.ts";
import type { BattleshipsTournament } from "./schedule.ts";

/** A program gets this share of its rated games again as audits, within the bounds below. */
const AUDIT_SHARE = 0.04;
const [FEWEST_AUDITS, MOST_AUDITS] = [6, 24];
/** A small field is quick to play, so it can afford more. */
const SMALL_FIELD = { entrants: 16, audits: 12 };
/** While the odds that it dodges are past this, a match gives it one more audit, up to the limit. */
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
  // As the field stood when the later of the two joined it.
  const field = Math.max(earlyEntrants(tournament), player + 1, rival + 1);
  const rivals = gauntlet && player > 0 ? 1 : field - 1;
  const rated = sprtElo === undefined ? rivals * games : Math.min(games, SEQUENTIAL_SPAN);
  const fewest = field <= SMALL_FIELD.entrants ? Math.min(rated, SMALL_FIELD.audits) : 0;
  const audits = Math.max(
    FEWEST_AUDITS,
    fewest,
    Math.min(MOST_AUDITS, Math.floor(AUDIT_SHARE * rated)),
  );
  // One audit falls somewhere in each equal stretch of all its games, rival by rival.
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
  readonly #player: number;
  readonly #contender: Contender;
  readonly #due: readonly number[];
  readonly #random: Random;
  readonly #trial = new HonestyTrial();
  #played = 0;
  #hasForfeited = false;

  constructor(player: number, contender: Contender, due: readonly number[], random: Random) {
    this.#player = player;
    this.#contender = contender;
    this.#due = due;
    this.#random = random;
  }

  /** Plays the audits that come before a game. */
  async playBefore(game: number, pairing: Pairing): Promise<AuditGame[] | "overloaded"> {
    const due = this.#due.filter((number) => number === game).length;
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
    const random = this.#random.fork(this.#played);
    const side = random.below(2);
    const played = await pairing.play(
      [this.#contender].toSpliced(1 - side, 0, auditorContender(random)),
    );
    if (played === "overloaded") return played;
    const answers = played.answers.filter((_, turn) => (turn + played.first) % 2 !== side);
    const charge = played.charges[side];
    this.#trial.add(answers);
    this.#hasForfeited = charge !== undefined;
    return {
      player: this.#player,
      moves: formatShots(answers),
      lie: charge?.isLie ? charge.reason : undefined,
    };
  }
}

function auditorContender(random: Random): Contender {
  return {
    ...NO_PROCESS,
    connect() {
      const [transport, far] = memoryTransports(["entrant", "opponent"]);
      // The referee passes on only what is legal, so the auditor has nothing to report but a bug.
      playTactics(new Endpoint({ ...far, close() {} }, { role: "client" }), auditor(random))
        .then(() => far.close(), (error) => far.close(error));
      return Promise.resolve(inMemorySeat(transport));
    },
    charge: () => Promise.resolve({ reason: "The audit ran out of shots." }),
  };
}
