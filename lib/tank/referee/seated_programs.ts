import { abortable } from "../../common/wait.ts";
import { LOOPBACK } from "../../net/address.ts";
import { describeState, NoShow, wasHeldUp } from "../../programs/evidence.ts";
import { awaitArrival, hasPlaceholder, start } from "../../programs/launch.ts";
import type { Machine } from "../../programs/machine.ts";
import { Follower } from "../../programs/operate/follower.ts";
import { listenFor, portFor } from "../../programs/ports.ts";
import type { Program } from "../../programs/program.ts";
import { openMachine } from "../../programs/site.ts";
import type { EntrantProgram } from "../../tournament/entrants.ts";
import type { ResultForfeit } from "../../tournament/game_result.ts";
import type { ClientHandle } from "../engine/client_handle.ts";
import type { TankGame } from "../engine/game.ts";
import { TankServer, type TankServerOptions } from "../engine/server.ts";
import { CALLBACK_PORT } from "../rules/wire.ts";
import type { TankTournament } from "./schedule.ts";

type Settings =
  & Pick<TankTournament, "startupMs" | "dialect">
  & Pick<TankServerOptions, "onNonCommand">;

/** The programs in one game. Each is started only once the one before it has its seat. */
export class SeatedPrograms {
  readonly signal: AbortSignal;
  /** Those that have joined, in order. */
  readonly clients: ClientHandle[] = [];
  /** Whether one failed to join in time on a machine that was busy. */
  wasHeldUp = false;
  readonly #game: TankGame;
  readonly #settings: Settings;
  readonly #failed = new AbortController();
  readonly #machines: Machine[] = [];
  readonly #servers: TankServer[] = [];
  readonly #playing: Program[] = [];
  readonly #crashes: Promise<ResultForfeit>[] = [];
  /** Programs on this machine that have the same port built in must share its server. */
  #sharedServer: TankServer | undefined;
  #expected:
    | { server: TankServer; name: string; onJoin: (client: ClientHandle) => void }
    | undefined;

  constructor(game: TankGame, settings: Settings, signal: AbortSignal) {
    this.#game = game;
    this.#settings = settings;
    this.signal = AbortSignal.any([signal, this.#failed.signal]);
  }

  get isAnyPlaying(): boolean {
    return this.#playing.length > 0;
  }

  /** The programs that have failed while their tanks lived. */
  crashes(): Promise<ResultForfeit[]> {
    return Promise.all(this.#crashes);
  }

  /** Gives a forfeit if the program never joins. */
  async seat(
    { launch, site }: EntrantProgram,
    seat: number,
    name: string,
  ): Promise<ResultForfeit | undefined> {
    const machine = await openMachine(site);
    this.#machines.push(machine);
    const callback = hasPlaceholder(launch, "callback")
      ? await portFor(machine, {}, this.signal)
      : CALLBACK_PORT;
    const isShared = launch.fixedPort !== undefined && !machine.isPrivate;
    const server = (isShared ? this.#sharedServer : undefined) ??
      await this.#serve(machine, launch, callback);
    if (isShared) this.#sharedServer = server;
    const { promise: joined, resolve: onJoin } = Promise.withResolvers<ClientHandle>();
    this.#expected = { server, name, onJoin };
    const responder = new Follower(launch.recipe);
    const operator = await start(launch, machine, { port: server.port, callback, responder });
    const { program } = operator;
    try {
      const limit = { startupMs: this.#settings.startupMs, signal: this.signal };
      await awaitArrival(operator, `join ${LOOPBACK}:${server.port}`, () => joined, limit);
    } catch (error) {
      if (!(error instanceof NoShow)) throw error;
      await program.stop();
      this.wasHeldUp ||= wasHeldUp(error);
      return { seat, reason: error.message, output: [...error.state.output] };
    } finally {
      this.#expected = undefined;
    }
    this.#playing.push(program);
    this.#watchForCrash(program, seat);
  }

  async close(): Promise<void> {
    const flushing = Promise.all(this.#servers.map((server) => server.flush()));
    // An interruption ends this wait, but the rest must still be closed.
    await abortable(flushing, this.signal).catch(() => {});
    await Promise.all(this.#servers.map((server) => server.close()));
    if (!this.signal.aborted) await Promise.all(this.#playing.map((program) => program.finish()));
    await Promise.all(this.#machines.map((machine) => machine.close()));
  }

  /** Some clients quit when their tank dies; only a failure while it lives is a crash. */
  async #watchForCrash(program: Program, seat: number): Promise<void> {
    const { code } = await program.exited;
    const { phase, tanks } = this.#game.state.scene();
    if (code === 0 || phase === "over" || tanks[seat]!.health === 0) return;
    this.#crashes.push(
      program.state({ mayHaveExited: true }).then((state) => {
        const reason = `It failed during the game.${describeState(state)}`;
        return { seat, reason, output: [...state.output] };
      }),
    );
  }

  async #serve(
    machine: Machine,
    launch: EntrantProgram["launch"],
    callbackPort: number,
  ): Promise<TankServer> {
    const server: TankServer = new TankServer({
      listener: await listenFor(machine, launch, this.signal),
      callBack: ({ port }) => machine.connect(port, launch),
      callbackPort,
      dialect: this.#settings.dialect,
      onNonCommand: this.#settings.onNonCommand,
      mayJoin: () => this.#expected?.server === server,
      onJoin: (client) => {
        client.givenName = this.#expected?.name;
        this.clients.push(client);
        this.#expected?.onJoin(client);
        this.#expected = undefined;
      },
    });
    server.open(this.#game, (error) => this.#failed.abort(error));
    this.#servers.push(server);
    return server;
  }
}
