import { DEFAULT_PORT } from "../rules/wire.ts";
import { Random } from "../../common/random.ts";
import { onAbort, periodicYield } from "../../common/wait.ts";
import { takesPort } from "../../programs/command_line.ts";
import { NoShow } from "../../programs/launch.ts";
import type { NewPlayer } from "../engine/player.ts";
import { builtInContender, type Contender, programContender } from "./contender.ts";
import type { Entrant } from "../../tournament/entrants.ts";
import { byForfeit, type Corner, referee, type Ruling } from "./referee.ts";
import type { Forfeit, GameResult } from "../../tournament/results.ts";
import type { BattleshipsTournament, Match } from "../../tournament/tournament.ts";

export interface MatchContext<Bot> {
  /** The match's entrants, in the order of its `players`. */
  readonly entrants: readonly Entrant[];
  readonly openBot: (source: string, random: Random) => Bot;
  readonly emit: (result: GameResult) => void;
  readonly signal: AbortSignal;
}

export async function playBattleshipsMatch(
  tournament: BattleshipsTournament,
  match: Match,
  { entrants, openBot, emit, signal }: MatchContext<NewPlayer>,
): Promise<void> {
  const random = new Random(tournament.seed).fork(match.firstGame);
  const options = { usualPort: DEFAULT_PORT, startupMs: tournament.startupMs, signal };
  const sharesPort = entrants.every(({ command }) => command && !takesPort(command));
  const contenders = entrants.map(({ source, command }, side) =>
    command
      ? programContender(command, options, sharesPort)
      : builtInContender(openBot(source, random.fork(side)))
  );
  const dismissAll = (): Promise<unknown> =>
    Promise.all(contenders.map((contender) => contender.leave()));
  const yieldToEvents = periodicYield(signal);
  try {
    for (let game = match.firstGame; game < match.firstGame + match.games; game++) {
      await yieldToEvents();
      const order = game % 2 === 1 ? [0, 1] : [1, 0];
      const seated = order.map((side) => contenders[side]!);
      const { alibi: _, ...ruling } = await withBenefitOfDoubt(seated, async () => {
        const ruling = await playOne(seated, tournament.moveMs, signal);
        // On a shared port, a program that stayed alive could take the other's place.
        if (sharesPort) await dismissAll();
        // A game cut short by an interruption is nobody's loss.
        signal.throwIfAborted();
        return ruling;
      });
      emit({ game, players: order.map((side) => match.players[side]!), ...ruling });
    }
  } finally {
    await dismissAll();
  }
}

/**
 * Nobody forfeits for reading an open point another way. If that could explain a program's
 * forfeit, the game is played again in that dialect, and the forfeit stands only if it fails there too.
 */
async function withBenefitOfDoubt(
  seated: readonly Contender[],
  play: () => Promise<Ruling>,
): Promise<Ruling> {
  const ruling = await play();
  if (!ruling.forfeits) {
    for (const contender of seated) contender.isDialectSettled = true;
  }
  const seat = ruling.forfeits?.[0]?.seat ?? 0;
  const suspect = seated[seat]!;
  if (!ruling.alibi || suspect.isDialectSettled) return ruling;
  const { dialect } = suspect;
  suspect.dialect = ruling.alibi;
  const retrial = await withBenefitOfDoubt(seated, play);
  if (!retrial.forfeits?.some((forfeit) => forfeit.seat === seat)) return retrial;
  suspect.dialect = dialect;
  suspect.isDialectSettled = true;
  return ruling;
}

async function playOne(
  seated: readonly Contender[],
  moveMs: number | undefined,
  signal: AbortSignal,
): Promise<Ruling> {
  const corners: Corner[] = [];
  const absences: Forfeit[] = [];
  const closeAll = (): void => corners.forEach(({ transport }) => transport.close());
  const forget = onAbort(signal, closeAll);
  try {
    // One after the other, so that neither's start-up slows the other's, or takes its port.
    for (const [seat, contender] of seated.entries()) {
      try {
        corners.push(await contender.arrive());
      } catch (error) {
        if (!(error instanceof NoShow)) throw error;
        absences.push({ seat, reason: error.message, output: [...error.output] });
      }
    }
    if (absences.length > 0) return byForfeit(absences);
    const ruling = await referee(corners, moveMs);
    if (!ruling.forfeits) return ruling;
    return {
      ...ruling,
      forfeits: await Promise.all(
        ruling.forfeits.map((forfeit) => seated[forfeit.seat]!.explain(forfeit)),
      ),
    };
  } finally {
    forget();
    closeAll();
  }
}
