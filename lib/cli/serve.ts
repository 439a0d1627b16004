import { type Command, Option } from "commander";
import { namesPerson } from "../../players/spec.ts";
import { DEFAULT_PORT } from "../battleships/rules/wire.ts";
import { InputError } from "../common/errors.ts";
import { serve } from "../battleships/engine/serve.ts";
import { stderr } from "../terminal/output.ts";
import { examples, gamesFlag, hostFlag, portFlag } from "./flags.ts";
import { addGameFlags, addNetworkFlags, type GameFlags, playerFlag } from "./game_flags.ts";
import { describeGuestNews } from "./guests.ts";
import { invitation } from "./invitation.ts";
import type { Run } from "./run.ts";
import { runSession } from "./session.ts";

/** Without a limit, silent clients would in time fill a practice server. */
const FOREVER_TIMEOUT_SECONDS = 600;

interface ServeFlags extends GameFlags {
  readonly host?: string;
  readonly port: number;
}

export function addServe(program: Command, run: Run): void {
  const command = program.command("serve")
    .description("host a game, and print what the other player should type")
    .addOption(hostFlag())
    .addOption(portFlag(DEFAULT_PORT))
    .addOption(playerFlag())
    .addOption(gamesFlag("play this many connections in turn"))
    .addOption(
      new Option("--forever", "a practice server: a bot plays every connection at once")
        .conflicts("games"),
    );
  addNetworkFlags(addGameFlags(command))
    .addHelpText("after", examples("serve", "serve --forever --player ai:hunt"))
    .action((flags: ServeFlags) => {
      const isPlayerNamed = command.getOptionValueSource("player") !== "default";
      return host(flags.forever ? practiceFlags(flags, isPlayerNamed) : flags, run);
    });
}

function practiceFlags(flags: ServeFlags, isPlayerNamed: boolean): ServeFlags {
  const player = isPlayerNamed ? flags.player : "ai";
  if (namesPerson(player)) {
    throw new InputError("--forever plays many games at once, so it needs a bot: try --player ai.");
  }
  return { ...flags, player, timeout: flags.timeout ?? FOREVER_TIMEOUT_SECONDS };
}

function host(flags: ServeFlags, run: Run): Promise<void> {
  let invite = "";
  return runSession(flags, run, ({ newPlayer, options, inform, noteCompany }) =>
    serve(newPlayer, {
      ...options,
      host: flags.host,
      port: flags.port,
      forever: flags.forever,
      placeEarly: namesPerson(flags.player),
      onListen(addresses) {
        invite = invitation("join", addresses);
        noteCompany(false);
        inform(invite);
      },
      onGuest(news) {
        if (news.type !== "turned-away") noteCompany(news.type === "joined");
        inform(describeGuestNews(news, invite));
      },
      onRematchNews(news) {
        if (news === "alone") noteCompany(false);
        options.onRematchNews?.(news);
      },
      onTrouble: (message) => stderr.line(message),
    }));
}
