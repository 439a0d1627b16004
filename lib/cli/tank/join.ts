import { type Command, Option } from "commander";
import { parseAddress } from "../../net/address.ts";
import { Failure } from "../../common/errors.ts";
import { INTERVAL_MS } from "../../tank/engine/host.ts";
import { sleep } from "../../common/wait.ts";
import { joinTankGame, type TankJoinOptions } from "../../tank/engine/join.ts";
import { seatLabel } from "../../tank/rules/scene.ts";
import { SERVER_PORT } from "../../tank/rules/wire.ts";
import { examples, waitFlag, wholeNumber } from "../flags.ts";
import type { Run } from "../run.ts";
import { sizeFlag } from "./rule_flags.ts";
import {
  addTankFlags,
  addWireFlags,
  runTankSession,
  TANK_PLAYERS,
  type TankFlags,
} from "./session.ts";

/** Long enough for a server to open its next game. */
const BETWEEN_GAMES_MS = 2500;

type JoinFlags = TankFlags & Pick<TankJoinOptions, "dialect" | "callbackPort" | "size" | "name"> & {
  wait: number;
};

export function addTankJoin(tank: Command, run: Run): void {
  const command = tank.command("join")
    .description("join a server of either dialect")
    .argument("<HOST[:PORT]>", "the server; the port is 6000 if left out")
    .addOption(new Option("--player <P>", `who drives: ${TANK_PLAYERS}`).default("human"))
    .option("--name <NAME>", "what the host's screens call you")
    .addOption(sizeFlag("the side of the map (default: worked out from the messages)"))
    .addOption(waitFlag());
  addWireFlags(
    addTankFlags(command),
    "where to be called back (default: 7000)",
    wholeNumber(0, 65535),
  )
    .addHelpText("after", examples("tank join 192.168.1.20 --player ai"))
    .action((address: string, flags: JoinFlags) => joinGames(address, flags, run));
}

function joinGames(address: string, flags: JoinFlags, run: Run): Promise<void> {
  const server = parseAddress(address, SERVER_PORT);
  return runTankSession(flags, run, async (session) => {
    const { seat, inform, trace, show, report, newRecord, playAgain } = session;
    let isSeated = false;

    async function play(): Promise<void> {
      const write = newRecord();
      isSeated = false;
      const last = await joinTankGame(server, seat!.newPlayer(), {
        ...flags,
        waitMs: flags.wait * 1000,
        signal: run.signal,
        trace,
        onSeat(seat) {
          isSeated = true;
          inform(`Joined as ${seatLabel(seat)}.`);
        },
        onScene: show,
        onMessage: (heard) => write?.({ type: "heard", ...heard }),
      });
      report(last);
    }

    /** The host may not have opened another game, which is no reason to lose the result. */
    function problemOf(error: unknown): string {
      if (isSeated || run.signal.aborted || !(error instanceof Failure)) throw error;
      return `There is no new game to join yet. ${error.message}`;
    }

    for (let game = 1; game <= (flags.games ?? 1); game++) {
      if (game > 1) await sleep(BETWEEN_GAMES_MS, run.signal);
      await play();
    }
    let problem: string | undefined;
    while (playAgain) {
      // The pause lets a driver stop pressing keys before they would answer the question.
      if (!problem) await sleep(INTERVAL_MS, run.signal);
      if (!await playAgain(problem)) return;
      problem = await play().then(() => undefined, problemOf);
    }
  });
}
