import { type Command, InvalidArgumentError } from "commander";
import { startLobbyAis } from "../../players/battleships/lobby_ais.ts";
import { LOBBY_FORMAT } from "../battleships/lobby/log.ts";
import type { OpenLobbyOptions } from "../battleships/lobby/open.ts";
import { DEFAULT_PORT } from "../battleships/rules/wire.ts";
import { Log } from "../common/log.ts";
import { Random } from "../common/random.ts";
import { printable } from "../common/text.ts";
import { formatAddress } from "../net/address.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { drawQrCode } from "../terminal/qr_code.ts";
import { openBrowser } from "../web/open_page.ts";
import { examples, hostFlag, portFlag, seedFlag, webPortFlag, wholeNumber } from "./flags.ts";
import type { Run } from "./run.ts";

interface LobbyFlags extends Pick<OpenLobbyOptions, "host" | "webPort" | "publicUrl" | "port"> {
  readonly results?: string;
  readonly open: boolean;
  readonly moveTime: number;
  readonly seed?: number;
}

export function addLobby(program: Command, run: Run): void {
  program.command("lobby")
    .description("one address at which a whole room can play, in a browser or by program")
    .addOption(hostFlag())
    .addOption(webPortFlag("pages"))
    .addOption(portFlag(DEFAULT_PORT, "the port for programs"))
    .option("--results <FILE>", "log the games here, and carry on from what it holds")
    .option("--move-time <SECONDS>", "the time for each move", wholeNumber(1, 3600), 45)
    .option("--public-url <URL>", "the address of a reverse proxy in front of the pages", parseUrl)
    .addOption(seedFlag())
    .option("--no-open", "print the host's address without opening the browser")
    .addHelpText("after", examples("lobby --results class.jsonl"))
    .action((flags: LobbyFlags) => hostLobby(flags, run));
}

function parseUrl(text: string): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new InvalidArgumentError("Give a whole address, like https://games.example.edu.");
  }
  const { origin, pathname } = new URL(text);
  return origin + pathname.replace(/\/$/, "");
}

async function hostLobby(flags: LobbyFlags, run: Run): Promise<void> {
  const { runLobby } = await import("../battleships/lobby/open.ts");
  const warn = (message: string): void => stderr.line(printable(message));
  const log = flags.results === undefined
    ? undefined
    : await Log.open(flags.results, LOBBY_FORMAT, { warn });
  const ais = startLobbyAis(flags.seed);
  await runLobby({
    ...flags,
    random: new Random(flags.seed),
    signal: AbortSignal.any([run.signal, ais.failure]),
    bots: ais.bots,
    coach: ais.coach,
    moveMs: 1000 * flags.moveTime,
    log,
    warn,
    onOpen({ url, hostUrl, programsAt }) {
      stdout.line(`${drawQrCode(url, stdout)}\nEveryone opens ${url}`);
      stdout.line(
        `Programs can play the AI, as with: battleships join ${formatAddress(programsAt[0]!)}`,
      );
      stdout.line(`Open ${hostUrl} for the host's page, and keep that address to yourself.`);
      if (!log) stdout.line("Nothing is kept once this stops. To keep it, add --results FILE.");
      if (flags.open) openBrowser(hostUrl);
    },
  }).finally(() => {
    ais.close();
    log?.close();
  });
}
