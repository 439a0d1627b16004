import type { Command } from "commander";
import { listenerOn } from "../../net/network.ts";
import { listen, reachableAt } from "../../net/sockets.ts";
import { TankServer, type TankServerOptions } from "../../tank/engine/server.ts";
import { GuestList } from "../../tank/rules/names.ts";
import { SERVER_PORT } from "../../tank/rules/wire.ts";
import { stderr, stdout } from "../../terminal/output.ts";
import { examples, hostFlag, portFlag, secondsValue, wholeNumber } from "../flags.ts";
import { invitation } from "../invitation.ts";
import type { Run } from "../run.ts";
import { addHostFlags, describeNonCommand, type HostFlags, hostFromFlags } from "./host.ts";
import { addRuleFlags } from "./rule_flags.ts";
import { addTankFlags, addWireFlags, HOSTED_PLAYERS, type TankSession } from "./session.ts";

type ServeFlags = HostFlags & Pick<TankServerOptions, "dialect" | "callbackPort"> & {
  readonly host?: string;
  readonly port: number;
  readonly name?: readonly string[];
};

export function addTankServe(tank: Command, run: Run): void {
  const command = tank.command("serve")
    .description("host games for clients of either dialect")
    .addOption(hostFlag())
    .addOption(portFlag(SERVER_PORT))
    .option("--player <P>", `take a seat yourself: ${HOSTED_PLAYERS}`)
    .option(
      "--name <[ADDRESS=]NAME>",
      "name the client at an address, or else the next to join; may be repeated",
      (name, names: string[] = []) => [...names, name],
    )
    .option(
      "--start-delay <SECONDS>",
      "from the first join to the start (default: 11)",
      secondsValue,
    );
  addTankFlags(addRuleFlags(addHostFlags(command, "none")));
  addWireFlags(command, "where original clients listen (default: 7000)", wholeNumber(1, 65535))
    .addHelpText(
      "after",
      examples("tank serve --watch --bots 2", "tank serve --rules original --size 20"),
    )
    .action((flags: ServeFlags) =>
      hostFromFlags(flags, run, (session) => openServer(flags, session))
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
    guests: new GuestList(flags.name),
    onJoin: ({ name, dialect }) => log(`${name} joined, in the ${dialect} dialect.`),
    onName: ({ address, name }) => log(`${address} is ${name}.`),
    onLeave: (name) => log(`${name} left the lobby.`),
    onNonCommand: (name, text) => log(describeNonCommand(name, text)),
    listener: listenerOn(socket, (message) => stderr.line(message)),
  });
  inform(invitation("tank join", reachableAt(socket.addr)));
  return server;
}
