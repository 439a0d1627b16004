import { DEFAULT_PORT } from "../battleships/wire.ts";

import { Random } from "../common/random.ts";
import { breather, onAbort, sleep } from "../common/wait.ts";
import { type CommandLine, takesPort } from "../engine/command_line.ts";
import { playGame } from "../engine/game.ts";
import { ClientProgram, type LaunchOptions, NoShow } from "../engine/launch.ts";
import type { NewPlayer } from "../engine/player.ts";
import { memoryTransports } from "../engine/transport.ts";
import type { Entrant } from "./entrants.ts";
import { byForfeit, type Corner, referee, type Ruling } from "./referee.ts";
import type { Forfeit, GameResult } from "./results.ts";
import type { BattleshipsTournament, Match } from "./tournament.ts";

/** A program that fails to start this often in a row forfeits the rest of its match unstarted. */
const MOST_NO_SHOWS = 3;
/** After a program exits, its last bytes get this long before a child's hold on them is cut. */
const LAST_WORDS_MS = 200;

/** One entrant, for the length of a match. */
interface Contender {
  /** Throws {@link NoShow} if it does not come. */
  arrive(): Promise<Corner>;
  /** Adds what only the contender knows to its forfeit, and makes it start afresh. */
  explain(forfeit: Forfeit): Promise<Forfeit>;
  leave(): Promise<void>;
}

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
    command ? outsider(command, options, sharesPort) : insider(openBot(source, random.fork(side)))
  );
  const breathe = breather(signal);
  try {
    for (let game = match.firstGame; game < match.firstGame + match.games; game++) {
      await breathe();
      const order = game % 2 === 1 ? [0, 1] : [1, 0];
      const ruling = await playOne(
        order.map((side) => contenders[side]!),
        tournament.moveMs,
        signal,
      );
      // A game cut short by an interruption is nobody's loss.
      signal.throwIfAborted();
      emit({ game, players: order.map((side) => match.players[side]!), ...ruling });
    }
  } finally {
    await Promise.all(contenders.map((contender) => contender.leave()));
  }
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

function insider(newPlayer: NewPlayer): Contender {
  return {
    arrive() {
      const [transport, far] = memoryTransports(["entrant", "opponent"]);
      // What it throws reaches the referee through the transport.
      playGame(newPlayer(far.peer), far, { role: "client", reveal: false }).catch(() => {});
      return Promise.resolve({ transport, isProgram: false });
    },
    explain: (forfeit) => Promise.resolve(forfeit),
    leave: () => Promise.resolve(),
  };
}

function outsider(command: CommandLine, options: LaunchOptions, sharesPort: boolean): Contender {
  const client = new ClientProgram(command, options);
  let noShows: NoShow[] = [];
  return {
    async arrive() {
      if (noShows.length >= MOST_NO_SHOWS) {
        throw new NoShow(
          `It was not started again after ${MOST_NO_SHOWS} failures to connect.`,
          noShows[0]!.output,
        );
      }
      try {
        const transport = await client.connection();
        noShows = [];
        if (sharesPort) client.stopListening();
        client.program!.exited.then(() => sleep(LAST_WORDS_MS)).then(() => transport.close());
        return { transport, isProgram: true };
      } catch (error) {
        if (error instanceof NoShow) noShows.push(error);
        await client.stop();
        throw error;
      }
    },
    async explain(forfeit) {
      const program = client.program!;
      const fate = forfeit.reason.includes("closed the connection")
        ? await program.fate()
        : undefined;
      const { output } = program;
      await client.stop();
      return { ...forfeit, reason: forfeit.reason + (fate ? ` It ${fate}.` : ""), output };
    },
    leave: () => client.stop(),
  };
}
