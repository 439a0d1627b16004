import { Failure } from "../../common/errors.ts";
import { sleep } from "../../common/wait.ts";
import { memoryTransports, type Transport } from "../../net/transport.ts";
import type { CommandLine } from "../../programs/command_line.ts";
import { describeExit } from "../../programs/exit_status.ts";
import { ClientProgram, type LaunchOptions, NoShow } from "../../programs/launch.ts";
import type { Forfeit } from "../../tournament/game_result.ts";
import { playGame } from "../engine/game.ts";
import type { NewPlayer } from "../engine/player.ts";
import { describeFault } from "../rules/fault_text.ts";
import { type Dialect, STANDARD_DIALECT } from "../rules/wire.ts";
import type { Offence, SeatConnection } from "./referee.ts";

/** A program that fails to start this often in a row forfeits the rest of its match unstarted. */
const MOST_NO_SHOWS = 3;
/** A child of a program that has exited may still hold its socket. It is closed after this long. */
const CLOSE_AFTER_EXIT_MS = 200;

/** One entrant, for the length of a match. */
export interface Contender {
  /** What the referee speaks to it. */
  dialect: Dialect;
  /** Whether that is no longer in doubt. */
  isDialectSettled: boolean;
  /** Throws {@link NoShow} if it does not come. */
  connect(): Promise<SeatConnection>;
  /** Puts its offence into words, with what only the contender knows, and has it start afresh. */
  forfeit(offence: Offence): Promise<Forfeit>;
  stop(): Promise<void>;
}

/** Built-in players are trusted: they have no clock, and their frames are not kept. */
export function builtInContender(newPlayer: NewPlayer): Contender {
  let gaveUp: Failure | undefined;

  /** A player that gives up, as a script does, has left the game. A bug is thrown to the referee. */
  const leavingOnFailure = (far: Transport): Transport => ({
    ...far,
    close(cause) {
      if (cause instanceof Failure) gaveUp = cause;
      far.close(cause instanceof Failure ? undefined : cause);
    },
  });

  return {
    dialect: STANDARD_DIALECT,
    isDialectSettled: true,
    connect() {
      const [transport, far] = memoryTransports(["entrant", "opponent"]);
      gaveUp = undefined;
      playGame(newPlayer(far.peer), leavingOnFailure(far), { role: "client", reveal: false })
        .catch(() => {});
      return Promise.resolve({ transport, dialect: this.dialect, moveMs: undefined });
    },
    forfeit: ({ seat, fault }) =>
      Promise.resolve({ seat, reason: gaveUp?.message ?? describeFault(fault, "It"), frames: [] }),
    stop: () => Promise.resolve(),
  };
}

export interface ProgramContenderOptions extends LaunchOptions {
  readonly moveMs: number | undefined;
  /** Whether its opponent has the same port built in. */
  readonly sharesPort: boolean;
}

export function programContender(
  command: CommandLine,
  options: ProgramContenderOptions,
): Contender {
  const client = new ClientProgram(command, options);
  let noShows: NoShow[] = [];
  return {
    dialect: STANDARD_DIALECT,
    isDialectSettled: false,
    async connect() {
      if (noShows.length >= MOST_NO_SHOWS) {
        throw new NoShow(
          `It was not started again after ${MOST_NO_SHOWS} failures to connect.`,
          noShows[0]!.output,
        );
      }
      try {
        const transport = await client.connection();
        noShows = [];
        if (options.sharesPort) client.stopListening();
        client.program!.exited.then(() => sleep(CLOSE_AFTER_EXIT_MS)).then(() => transport.close());
        return { transport, dialect: this.dialect, moveMs: options.moveMs };
      } catch (error) {
        if (error instanceof NoShow) noShows.push(error);
        await client.stop();
        throw error;
      }
    },
    async forfeit({ seat, fault, frames }) {
      const program = client.program!;
      const exit = fault.kind === "closed" ? await program.exitSoon() : undefined;
      const { output } = program;
      await client.stop();
      const reason = describeFault(fault, "It") + (exit ? ` It ${describeExit(exit)}.` : "");
      return { seat, reason, frames, output };
    },
    stop: () => client.stop(),
  };
}
