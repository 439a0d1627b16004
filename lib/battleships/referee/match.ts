import { Random } from "../../common/random.ts";
import { periodicYield } from "../../common/wait.ts";
import { needsUsualPort } from "../../tournament/entrants.ts";
import type { MatchContext, MatchEnd } from "../../tournament/game.ts";
import type { AuditGame, GameResult } from "../../tournament/game_result.ts";
import type { Match } from "../../tournament/schedule.ts";
import type { NewPlayer } from "../engine/player.ts";
import { auditsDue, MatchAudit } from "./audits.ts";
import { absentContender, builtInContender, type Contender } from "./contender.ts";
import { formatShots, resultOfGame } from "./moves.ts";
import { type PairedGame, Pairing } from "./pairing.ts";
import { programContender } from "./program_contender.ts";
import type { BattleshipsTournament } from "./schedule.ts";

export async function playMatch(
  tournament: BattleshipsTournament,
  match: Match,
  { entrants, openBot, emit, isAlone, signal }: MatchContext<NewPlayer>,
): Promise<MatchEnd> {
  const { seed, startupMs, moveMs, fair } = tournament;
  const random = new Random(seed).fork(match.firstGame);
  const sharesPort = entrants.every(needsUsualPort);
  const options = { startupMs, moveMs, fair, sharesPort, isAlone, signal };
  const pairing = new Pairing(options);
  const contenders: Contender[] = [];
  const yieldToEvents = periodicYield(signal);
  try {
    for (const [side, { source, program, problem }] of entrants.entries()) {
      if (program) contenders.push(await programContender(program, options));
      else if (problem) contenders.push(absentContender(problem));
      else contenders.push(builtInContender(openBot(source, random.fork(side)), options));
    }
    // In fair play no ship can move, so there is nothing to audit.
    const matchAudits = match.players.flatMap((player, side) =>
      fair || !entrants[side]!.program || entrants[side]!.problem ? [] : [
        new MatchAudit(
          player,
          contenders[side]!,
          auditsDue(tournament, match, player),
          random.fork(`audit ${side}`),
        ),
      ]
    );
    for (let game = match.firstGame; game < match.firstGame + match.games; game++) {
      await yieldToEvents();
      const audits: AuditGame[] = [];
      for (const matchAudit of matchAudits) {
        const played = await matchAudit.playBefore(game, pairing);
        if (played === "overloaded") return played;
        audits.push(...played);
      }
      const order = game % 2 === 1 ? [0, 1] : [1, 0];
      const played = await pairing.play(order.map((side) => contenders[side]!));
      if (played === "overloaded") return played;
      const result = resultOf(game, order.map((side) => match.players[side]!), played);
      emit(audits.length > 0 ? { ...result, audits } : result);
    }
    return "played";
  } finally {
    await Promise.all(contenders.map((contender) => contender.close()));
  }
}

/** A result's first seat is whichever side fired first. */
function resultOf(game: number, sides: readonly number[], played: PairedGame): GameResult {
  const { first, answers, charges, voided } = played;
  const order = [first, 1 - first];
  const common = { game, players: order.map((side) => sides[side]!) };
  if (voided) return { ...common, scores: [0, 0], void: voided, moves: formatShots(answers) };
  const forfeits = order.flatMap((side, seat) => {
    const { reason, isLie, frames, output } = charges[side] ?? {};
    return reason === undefined ? [] : [{ seat, reason, isLie, frames, output }];
  });
  return { ...common, ...resultOfGame(answers, forfeits) };
}
