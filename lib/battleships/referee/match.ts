import { Random } from "../../common/random.ts";
import { onAbort, periodicYield } from "../../common/wait.ts";
import { NoShow } from "../../programs/launch.ts";
import { needsUsualPort } from "../../programs/ports.ts";
import type { MatchContext } from "../../tournament/game.ts";
import type { Forfeit, GameResult } from "../../tournament/game_result.ts";
import type { Match } from "../../tournament/schedule.ts";
import { type Attempt, retryInOtherDialect } from "../engine/dialect_retry.ts";
import type { NewPlayer } from "../engine/player.ts";
import { type Answer, isHit } from "../rules/message.ts";
import { DEFAULT_PORT } from "../rules/wire.ts";
import { builtInContender, type Contender, programContender } from "./contender.ts";
import { formatShots } from "./moves.ts";
import { referee, type SeatConnection } from "./referee.ts";
import type { BattleshipsTournament } from "./schedule.ts";

interface PlayedGame extends Attempt {
  readonly answers: readonly Answer[];
  readonly forfeits: Forfeit[];
}

export async function playMatch(
  { seed, startupMs, moveMs }: BattleshipsTournament,
  match: Match,
  { entrants, openBot, emit, signal }: MatchContext<NewPlayer>,
): Promise<void> {
  const random = new Random(seed).fork(match.firstGame);
  const sharesPort = entrants.every(({ command }) => command && needsUsualPort(command));
  const options = { usualPort: DEFAULT_PORT, startupMs, moveMs, sharesPort, signal };
  const contenders = entrants.map(({ source, command }, side) =>
    command
      ? programContender(command, options)
      : builtInContender(openBot(source, random.fork(side)))
  );
  const stopAll = (): Promise<unknown> => Promise.all(contenders.map(({ stop }) => stop()));
  const yieldToEvents = periodicYield(signal);
  try {
    for (let game = match.firstGame; game < match.firstGame + match.games; game++) {
      await yieldToEvents();
      const order = game % 2 === 1 ? [0, 1] : [1, 0];
      const seated = order.map((side) => contenders[side]!);
      const played = await playSettlingDialects(seated, async () => {
        const played = await playOne(seated, signal);
        // On a shared port, a program that stayed alive could take the other's place.
        if (sharesPort) await stopAll();
        // A game cut short by an interruption is nobody's loss.
        signal.throwIfAborted();
        return played;
      });
      emit({ game, players: order.map((side) => match.players[side]!), ...resultOf(played) });
    }
  } finally {
    await stopAll();
  }
}

/** A forfeit stands only if no other dialect does better. Each side's dialect is tried out once. */
async function playSettlingDialects(
  seated: readonly Contender[],
  play: () => Promise<PlayedGame>,
): Promise<PlayedGame> {
  const isAgainst = (seat: number, { forfeits }: PlayedGame): boolean =>
    forfeits.some((forfeit) => forfeit.seat === seat);
  let played = await play();
  while (played.otherDialect && !seated[played.forfeits[0]!.seat]!.isDialectSettled) {
    const { seat } = played.forfeits[0]!;
    const suspect = seated[seat]!;
    const { dialect } = suspect;
    const first: Attempt & { played: PlayedGame } = { played, otherDialect: played.otherDialect };
    const best = await retryInOtherDialect(first, async (other) => {
      suspect.dialect = other;
      const retry = await play();
      return {
        played: retry,
        otherDialect: isAgainst(seat, retry) ? retry.otherDialect : undefined,
      };
    }, (retry) => !isAgainst(seat, retry.played));
    if (best.played === played) suspect.dialect = dialect;
    suspect.isDialectSettled = true;
    played = best.played;
  }
  if (played.forfeits.length === 0) {
    for (const contender of seated) contender.isDialectSettled = true;
  }
  return played;
}

async function playOne(seated: readonly Contender[], signal: AbortSignal): Promise<PlayedGame> {
  const connections: SeatConnection[] = [];
  const absences: Forfeit[] = [];
  const closeAll = (): void => connections.forEach(({ transport }) => transport.close());
  const forget = onAbort(signal, closeAll);
  try {
    // One after the other, so that neither's start-up slows the other's, or takes its port.
    for (const [seat, contender] of seated.entries()) {
      try {
        connections.push(await contender.connect());
      } catch (error) {
        if (!(error instanceof NoShow)) throw error;
        absences.push({ seat, reason: error.message, output: [...error.output] });
      }
    }
    if (absences.length > 0) return { answers: [], forfeits: absences };
    const { answers, offences } = await referee(connections);
    const forfeits = offences.map((offence) => seated[offence.seat]!.forfeit(offence));
    const otherDialect = offences.length === 1 ? offences[0]!.otherDialect : undefined;
    return { answers, forfeits: await Promise.all(forfeits), otherDialect };
  } finally {
    forget();
    closeAll();
  }
}

function resultOf({ answers, forfeits }: PlayedGame): Omit<GameResult, "game" | "players"> {
  const moves = formatShots(answers);
  if (forfeits.length > 0) {
    const scores = [0, 1].map((seat) => Number(!forfeits.some((forfeit) => forfeit.seat === seat)));
    return { scores, forfeits, moves };
  }
  const winner = (answers.length - 1) % 2;
  return {
    scores: [1 - winner, winner],
    shots: Math.ceil(answers.length / 2),
    loserHits: answers.filter((answer, turn) => turn % 2 !== winner && isHit(answer)).length,
    moves,
  };
}
