import type { Command } from "commander";
import { quote } from "../../common/text.ts";
import { listenerOn } from "../../net/network.ts";
import { listen, reachableAt } from "../../net/sockets.ts";
import { TankServer, type TankServerOptions } from "../../tank/engine/server.ts";
import { SERVER_PORT } from "../../tank/rules/wire.ts";
import { stderr, stdout } from "../../terminal/output.ts";
import { examples, hostFlag, portFlag, secondsValue, wholeNumber } from "../flags.ts";
import { invitation } from "../invitation.ts";
import type { Run } from "../run.ts";
import { addBotFlags, type HostFlags, hostFromFlags } from "./host.ts";
import { addRuleFlags } from "./rule_flags.ts";
import {
  addTankFlags,
  addWireFlags,
  runTankSession,
  TANK_PLAYERS,
  type TankSession,
} from "./session.ts";

const COMMAND_LIST = "The commands are JOIN#, UP#, RIGHT#, DOWN#, LEFT# and SHOOT#.";

type ServeFlags = HostFlags & Pick<TankServerOptions, "dialect" | "callbackPort"> & {
  readonly host?: string;
  readonly port: number;
};

export function addTankServe(tank: Command, run: Run): void {
  const command = tank.command("serve")
    .description("host games for clients of either dialect")
    .addOption(hostFlag())
    .addOption(portFlag(SERVER_PORT))
    .option("--player <P>", `take a seat yourself: ${TANK_PLAYERS}`)
    .option(
      "--start-delay <SECONDS>",
      "from the first join to the start (default: 11)",
      secondsValue,
    );
  addTankFlags(addRuleFlags(addBotFlags(command, "none")));
  addWireFlags(command, "where original clients listen (default: 7000)", wholeNumber(1, 65535))
    .addHelpText(
      "after",
      examples("tank serve --watch --bots 2", "tank serve --rules original --size 20"),
    )
    .action((flags: ServeFlags) =>
      runTankSession(
        flags,
        run,
        (session) => hostFromFlags(flags, run, session, () => openServer(flags, session)),
      )
    );
}

function openServer(flags: ServeFlags, { trace, inform, seat }: TankSession): TankServer {
  const output = flags.json ? stderr : stdout;
  const socket = listen(flags.host, flags.port);
  const log = (line: string): void => {
    // A person's own screen lists who is there, and a line would spoil it.
    if (!seat?.display) output.line(line);
  };
  const server = new TankServer({
    ...flags,
    trace,
    onJoin: (name, dialect) => log(`${name} joined, in the ${dialect} dialect.`),
    onLeave: (name) => log(`${name} left the lobby.`),
    onNonCommand: (name, text) =>
      log(`${name} sent ${quote(text)}, which is not a command. ${COMMAND_LIST}`),
    listener: listenerOn(socket, (message) => stderr.line(message)),
  });
  inform(invitation("tank join", reachableAt(socket.addr)));
  return server;
}
