import { type Dialect, STANDARD_DIALECT } from "../rules/wire.ts";
import { sleep } from "../../common/wait.ts";
import type { CommandLine } from "../../programs/command_line.ts";
import { playGame } from "../engine/game.ts";
import { ClientProgram, type LaunchOptions, NoShow } from "../../programs/launch.ts";
import type { NewPlayer } from "../engine/player.ts";
import { memoryTransports } from "../../net/transport.ts";
import type { Corner } from "./referee.ts";
import type { Forfeit } from "../../tournament/results.ts";

/** A program that fails to start this often in a row forfeits the rest of its match unstarted. */
const MOST_NO_SHOWS = 3;
/** After a program exits, its last bytes get this long before a child's hold on them is cut. */
const LAST_WORDS_MS = 200;

/** One entrant, for the length of a match. */
export interface Contender {
  /** What the referee speaks to it. */
  dialect: Dialect;
  /** Whether that is no longer in doubt. */
  isDialectSettled: boolean;
  /** Throws {@link NoShow} if it does not come. */
  arrive(): Promise<Corner>;
  /** Adds what only the contender knows to its forfeit, and makes it start afresh. */
  explain(forfeit: Forfeit): Promise<Forfeit>;
  leave(): Promise<void>;
}

export function builtInContender(newPlayer: NewPlayer): Contender {
  return {
    dialect: STANDARD_DIALECT,
    isDialectSettled: true,
    arrive() {
      const [transport, far] = memoryTransports(["entrant", "opponent"]);
      // What it throws reaches the referee through the transport.
      playGame(newPlayer(far.peer), far, { role: "client", reveal: false }).catch(() => {});
      return Promise.resolve({ transport, dialect: this.dialect, isProgram: false });
    },
    explain: (forfeit) => Promise.resolve(forfeit),
    leave: () => Promise.resolve(),
  };
}

/** `sharesPort` means that its opponent has the same port built in. */
export function programContender(
  command: CommandLine,
  options: LaunchOptions,
  sharesPort: boolean,
): Contender {
  const client = new ClientProgram(command, options);
  let noShows: NoShow[] = [];
  return {
    dialect: STANDARD_DIALECT,
    isDialectSettled: false,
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
        return { transport, dialect: this.dialect, isProgram: true };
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
