import type { Command } from "commander";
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
  const server = new TankServer({
    ...flags,
    trace,
    // A person's own screen already lists who has joined.
    onJoin: (name, dialect) =>
      seat?.display ?? output.line(`${name} joined, in the ${dialect} dialect.`),
    listener: listenerOn(socket, (message) => stderr.line(message)),
  });
  inform(invitation("tank join", reachableAt(socket.addr)));
  return server;
}
