import assert from "node:assert/strict";
import * as v from "valibot";
import { actFor, actForHost } from "../../lib/battleships/lobby/actions.ts";
import { Adviser } from "../../lib/battleships/lobby/advice.ts";
import { Lobby, type LobbyOptions } from "../../lib/battleships/lobby/lobby.ts";
import type { LobbyEvent } from "../../lib/battleships/lobby/log.ts";
import type { SavedGame } from "../../lib/battleships/lobby/saved_games.ts";
import { hallOf, projectorState, visitorState } from "../../lib/battleships/lobby/views.ts";
import { type HostMessage, VISITOR_MESSAGE } from "../../lib/battleships/page/lobby/messages.ts";
import { hintFor, reviewOf } from "../../players/battleships/hint.ts";
import { playGame } from "../../lib/battleships/engine/game.ts";
import { sleep } from "../../lib/common/wait.ts";
import { Fleet, type Player, Random, untriedCells } from "../../lib/mod.ts";
import { QueuedListener } from "../../lib/net/network.ts";
import { memoryTransports } from "../../lib/net/transport.ts";

export const HOME = "192.0.2.1";
const ADVISER = new Adviser(
  (view) => Promise.resolve({ hint: hintFor(view) && [view.shots.length], review: reviewOf(view) }),
  (error) => assert.fail(error as Error),
);

/** Has one Tug, and fires row by row: it sinks a Tug at A1 with its second shot. */
export const rowByRow = (tug = "tug A10 across"): Player => ({
  placeFleet: () => Fleet.of([tug]),
  chooseShot: (view) => untriedCells(view.shots)[0]!,
});

/** A lobby in memory, whose clock, pages and ports the test controls. Moves get ten seconds. */
export class Room {
  readonly lobby: Lobby;
  readonly events: LobbyEvent[] = [];
  readonly saved = new Map<number, SavedGame>();
  /** The names of those whose page is not open. */
  readonly away = new Set<string>();
  /** Those whose link has died without closing, and when. */
  readonly silentSince = new Map<string, number>();
  /** The names of those whose page has been refreshed. */
  readonly refreshed = new Set<string>();
  readonly closedPages: string[] = [];
  readonly listeners = new Map<number, QueuedListener>();
  now = 1_000_000;

  constructor(names: string[] = [], options: Partial<LobbyOptions> = {}) {
    const { away, refreshed, closedPages, listeners } = this;
    this.lobby = new Lobby({
      bots: new Map([["ai:rows", { label: "Rows", newPlayer: () => rowByRow() }]]),
      moveMs: 10_000,
      random: new Random(1),
      now: () => this.now,
      listen(wanted) {
        const port = wanted || 5000 + listeners.size;
        listeners.set(port, new QueuedListener(port, () => void listeners.delete(port)));
        return listeners.get(port)!;
      },
      openPage: ({ name }) => ({
        silentMs: () =>
          away.has(name) ? Infinity : this.now - (this.silentSince.get(name) ?? this.now),
        refresh: () => refreshed.add(name),
        close: () => closedPages.push(name),
      }),
      save: (table, game) => {
        if (!game) return void this.saved.delete(table);
        const seats = game.seats.map((seat) => ({ ...seat }));
        this.saved.set(table, { ...game, seats, shots: [...game.shots] });
      },
      write: (event) => this.events.push(event),
      onFailure: (error) => assert.fail(error as Error),
      ...options,
    });
    for (const name of names) this.lobby.enter(name, `key of ${name}`);
  }

  get games() {
    return this.events.filter((event) => event.type === "game");
  }

  get hall() {
    return hallOf(this.lobby);
  }

  get projector() {
    return projectorState(this.lobby);
  }

  /** Closes the lobby, and gives one that carries on from what it kept. */
  async restarted() {
    this.lobby.close();
    await sleep(0);
    const later = new Room();
    later.now = this.now;
    for (const [table, game] of this.saved) later.saved.set(table, game);
    later.lobby.restore(this.events, this.saved, assert.fail);
    await sleep(0);
    return later;
  }

  /** Their board, once the hint or the review that it asks for has come. */
  async advisedBoard(name: string) {
    this.board(name);
    await sleep(0);
    return this.board(name);
  }

  /** The names at each table, in alphabetical order. */
  get pairs() {
    return this.hall.games.map(({ names }) => names.toSorted().join(" "));
  }

  stateOf(name: string) {
    return visitorState(this.lobby.find(name)!, this.lobby, this.hall, ADVISER);
  }

  /** Fails unless their page shows the hall. */
  hallPage(name: string) {
    const state = this.stateOf(name);
    assert.equal(state.page, "lobby-hall");
    return state;
  }

  /** Fails unless their page shows their own game. */
  gamePage(name: string) {
    const state = this.stateOf(name);
    assert.equal(state.page, "lobby-game");
    return state;
  }

  board(name: string) {
    return this.gamePage(name).board;
  }

  /** Nothing here waits for a timer, so one turn of the event loop finishes all that is due. */
  async send(name: string, message: v.InferInput<typeof VISITOR_MESSAGE>) {
    actFor(this.lobby.find(name)!, this.lobby, v.parse(VISITOR_MESSAGE, message), HOME);
    await sleep(0);
  }

  async host(message: HostMessage) {
    actForHost(message, this.lobby);
    await sleep(0);
  }

  async pass(seconds: number) {
    for (let left = seconds; left > 0; left--) {
      this.now += 1000;
      this.lobby.tick();
      await sleep(0);
    }
  }

  async challengeAndAccept(first: string, second: string) {
    await this.send(first, { type: "challenge", name: second });
    await this.send(second, { type: "challenge", name: first });
  }

  /** Each gets one Tug, at A1 and B1. */
  async place(...names: string[]) {
    for (const name of names) await this.send(name, { type: "place", ships: ["tug A1 across"] });
  }

  /** Plays out a game that two people have just begun. */
  async win(winner: string, loser: string) {
    await this.place(winner, loser);
    const shots = { [winner]: ["A1", "B1"], [loser]: ["A5", "B5"] };
    while (!this.board(winner).view.outcome) {
      const mover = this.board(winner).view.phase === "your-turn" ? winner : loser;
      await this.send(mover, { type: "fire", cell: shots[mover]!.shift()! });
    }
  }

  /** Connects to a visitor's port, and gives the program's end of the connection. */
  async dial(name: string, from = HOME) {
    const [lobbyEnd, programEnd] = memoryTransports([from, "lobby"]);
    this.listeners.get(this.lobby.find(name)!.program!.port)!.offer(lobbyEnd);
    await sleep(0);
    return programEnd;
  }

  async runProgram(name: string, player: Player, from = HOME) {
    const outcome = await playGame(player, await this.dial(name, from), { role: "client" });
    await sleep(0);
    return outcome;
  }
}

/** A test in a room of these visitors, which is closed afterwards. */
export function roomTest(name: string, visitors: string[], body: (room: Room) => Promise<void>) {
  Deno.test(name, async () => {
    const room = new Room(visitors);
    try {
      await body(room);
    } finally {
      room.lobby.close();
      await sleep(0);
    }
  });
}
