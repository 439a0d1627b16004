import { formatAddress, LOOPBACK } from "../../net/address.ts";
import { Failure } from "../../common/errors.ts";
import { Random } from "../../common/random.ts";
import { listen } from "../../net/sockets.ts";
import { type CommandLine, filledIn, takesPort } from "../../programs/command_line.ts";
import { awaitArrival, NoShow } from "../../programs/launch.ts";
import { Program } from "../../programs/program.ts";
import { TankGame } from "../engine/game.ts";
import type { TankPlayer } from "../engine/player.ts";
import { TankServer } from "../engine/server.ts";
import type { LoggedEvent } from "../rules/game_state.ts";
import { generateSetup } from "../rules/setup.ts";
import { CALLBACK_PORT, SERVER_PORT } from "../rules/wire.ts";
import { describeExit } from "../../programs/exit_status.ts";
import { CALLBACK, takesCallback } from "../../programs/ports.ts";
import type { MatchContext } from "../../tournament/game.ts";
import type { Forfeit } from "../../tournament/game_result.ts";
import type { Match } from "../../tournament/schedule.ts";
import { formatCommands } from "./moves.ts";
import type { TankTournament } from "./schedule.ts";

/** The game starts when the last entrant is seated, not by the lobby's timer. */
const NO_TIMER = { startDelayMs: 1e9, startsWhenFull: false };

export async function playMatch(
  tournament: TankTournament,
  match: Match,
  { entrants, openBot, emit, signal }: MatchContext<() => TankPlayer>,
): Promise<void> {
  const seeds = new Random(tournament.seed);
  const map = Math.ceil(match.firstGame / tournament.entrants.length);
  const { terrain, items } = generateSetup(tournament.rules, seeds.fork(`map ${map}`));
  const random = seeds.fork(match.firstGame);
  const events: LoggedEvent[] = [];
  const game = new TankGame({ rules: { ...tournament.rules, ...NO_TIMER }, terrain, items }, {
    random,
    onEvent: (event) => events.push(event),
  });
  const programs = new SeatedPrograms(game, tournament, signal);
  try {
    for (const [seat, { name, source, command }] of entrants.entries()) {
      if (command) await programs.seat(name, command, seat);
      else game.seat({ name, player: openBot(source, random.fork(seat))() });
    }
    game.state.startNow();
    const { tanks } = programs.isAnyPlaying ? await game.run(programs.signal) : game.simulate();
    const { forfeits } = programs;
    emit({
      game: match.firstGame,
      players: [...match.players],
      scores: tanks.map(({ points }) => points),
      ...forfeits.length > 0 && { forfeits },
      moves: formatCommands(events),
      setup: { terrain, items },
    });
  } finally {
    await programs.close();
  }
}

/** The programs in one game. Each is started only once the one before it has its seat. */
class SeatedPrograms {
  readonly forfeits: Forfeit[] = [];
  readonly signal: AbortSignal;
  isAnyPlaying = false;
  readonly #game: TankGame;
  readonly #tournament: TankTournament;
  readonly #failed = new AbortController();
  readonly #programs: Program[] = [];
  readonly #servers: TankServer[] = [];
  #usualServer: TankServer | undefined;
  #usualCallbackUser: string | undefined;
  #expected: { server: TankServer; onJoin: (name: string) => void } | undefined;

  constructor(game: TankGame, tournament: TankTournament, signal: AbortSignal) {
    this.#game = game;
    this.#tournament = tournament;
    this.signal = AbortSignal.any([signal, this.#failed.signal]);
  }

  async seat(name: string, command: CommandLine, seat: number): Promise<void> {
    const callbackPort = takesPort(command) && takesCallback(command) ? freePort() : CALLBACK_PORT;
    const server = takesPort(command)
      ? this.#serve(0, callbackPort)
      : this.#usualServer ??= this.#serve(SERVER_PORT, callbackPort);
    const address = server.addresses[0]!;
    const words = command.words.map((word) => word.replaceAll(CALLBACK, String(callbackPort)));
    const program = new Program(filledIn({ ...command, words }, address));
    this.#programs.push(program);
    const joined = new Promise<string>((onJoin) => this.#expected = { server, onJoin });
    try {
      const limit = { startupMs: this.#tournament.startupMs, signal: this.signal };
      const client = await awaitArrival(
        joined,
        program,
        `join ${formatAddress(address)}`,
        limit,
      );
      if (client.endsWith(`:${CALLBACK_PORT}`)) this.#claimUsualCallback(name);
    } catch (error) {
      if (!(error instanceof NoShow)) throw error;
      if (this.#usualCallbackUser && /in use|EADDRINUSE/i.test(error.output.join())) {
        this.#claimUsualCallback(name);
      }
      this.#expected = undefined;
      this.forfeits.push({ seat, reason: error.message, output: [...error.output] });
      this.#game.seat({ name, player: { nextCommand: () => undefined } });
      return await program.stop();
    }
    this.isAnyPlaying = true;
    program.exited.then((exit) => {
      // Some clients quit when their tank dies; only a failure while it lives is a crash.
      const { phase, tanks } = this.#game.state.scene();
      if (exit.code === 0 || phase === "over" || tanks[seat]!.health === 0) return;
      this.forfeits.push({
        seat,
        reason: `It ${describeExit(exit)} during the game.`,
        output: program.output,
      });
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#servers.map((server) => server.flush()));
    for (const server of this.#servers) server.close();
    await Promise.all(this.#programs.map((program) => program.stop()));
  }

  #serve(port: number, callbackPort: number): TankServer {
    const server: TankServer = new TankServer({
      ...{ host: LOOPBACK, port, callbackPort, dialect: this.#tournament.dialect },
      mayJoin: () => this.#expected?.server === server,
      onJoin: (name) => {
        this.#expected?.onJoin(name);
        this.#expected = undefined;
      },
    });
    server.open(this.#game, (error) => this.#failed.abort(error));
    this.#servers.push(server);
    return server;
  }

  /** A clash over the port is the set-up's fault, so it stops the tournament and costs nobody. */
  #claimUsualCallback(name: string): void {
    if (this.#usualCallbackUser) {
      throw new Failure(
        `${this.#usualCallbackUser} and ${name} both listen on port ${CALLBACK_PORT}, so they cannot ` +
          `share a game on one machine. Give each its own with {port} and ${CALLBACK} in its command.`,
      );
    }
    this.#usualCallbackUser = name;
  }
}

function freePort(): number {
  const listener = listen(LOOPBACK, 0);
  const { port } = listener.addr;
  listener.close();
  return port;
}
