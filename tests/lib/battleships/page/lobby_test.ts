import assert from "node:assert/strict";
import { h } from "preact";
import * as v from "valibot";
import { drawn } from "../../../support/page_parts.ts";
import { DoorPage } from "../../../../lib/battleships/page/lobby/door.tsx";
import { GamePage } from "../../../../lib/battleships/page/lobby/game_page.tsx";
import { HallPage } from "../../../../lib/battleships/page/lobby/hall.tsx";
import { HostPage } from "../../../../lib/battleships/page/lobby/host.tsx";
import {
  DOOR_MESSAGE,
  HOST_MESSAGE,
  VISITOR_MESSAGE,
} from "../../../../lib/battleships/page/lobby/messages.ts";
import { Countdown } from "../../../../lib/battleships/page/lobby/parts.tsx";
import type { Hall, HallState, HostState } from "../../../../lib/battleships/page/lobby/state.ts";
import { NO_GAME_YET } from "../../../../lib/battleships/rules/view.ts";
import { withReplaced } from "../../../support/fake_system.ts";
import { viewAfter, WON_GAME } from "../../../support/views.ts";

const HALL: Hall = {
  people: [
    { name: "Ann", status: "free", isProgram: false },
    { name: "Bo", status: "free", isProgram: false },
    { name: "Cy", status: "playing", isProgram: false },
  ],
  games: [{ id: 7, names: ["Cy", "ai"], hits: [0, 0] }],
  leaderboard: [],
};
const IN_ROUND = { ...HALL, round: { number: 1, endsAt: 0, isOver: false, standings: [] } };
const NO_NEWS = { notice: "", challengers: [], isSittingOut: false };
const NOTHING_SHOWN = { isPicked: false, others: [], unshownGames: 0, pastRounds: [] };

function hallOf(changes: Partial<HallState>) {
  const state: HallState = {
    page: "lobby-hall",
    now: 0,
    name: "Ann",
    hall: HALL,
    levels: [],
    isSeeking: false,
    ...NO_NEWS,
    ...changes,
  };
  return drawn(h(HallPage, { state }));
}

function hostOf(changes: Partial<HostState>) {
  const state: HostState = {
    page: "lobby-host",
    now: 0,
    url: "http://door/12ab/",
    qr: ["01", "00"],
    port: 3333,
    isDoorOpen: true,
    hall: HALL,
    claims: [],
    projector: NOTHING_SHOWN,
    ...changes,
  };
  return drawn(h(HostPage, { state }));
}

Deno.test("only another visitor who is free can be challenged, once, and not in a round", () => {
  const rows: [Partial<HallState>, string][] = [
    [{}, "Play whoever is free, Play the AI, Challenge Bo"],
    [{ isSeeking: true, challenged: "Bo" }, "Stop looking, Play the AI, Take it back"],
    [{ hall: IN_ROUND, isSittingOut: true }, "Play the AI, Join the round"],
    [{ hall: IN_ROUND, isSeeking: true }, "Sit out, Play the AI"],
  ];
  for (const [state, buttons] of rows) {
    assert.equal(
      hallOf(state).buttons.filter((it) => !/^(Watch|Connect)/.test(it)).join(", "),
      buttons,
    );
  }
  assert.match(
    hallOf({ notice: "No.", isSeeking: true, challenged: "Bo", challengers: ["Di"] }).text,
    /Waiting for an opponent\..*No\. OK Waiting for Bo to accept\..*Di challenges you\./,
  );
});

Deno.test("each button in the hall sends its own message", async () => {
  const hall = hallOf({ challengers: ["Di"] });
  assert.deepEqual(await hall.click(...hall.buttons), [
    { type: "seek", wants: true },
    { type: "play", level: "ai:hunt" },
    { type: "challenge", name: "Bo" },
    { type: "watch", table: 7 },
    { type: "program", opponent: "ai:hunt" },
    { type: "challenge", name: "Di" },
    { type: "decline", name: "Di" },
  ]);
});

Deno.test("another's game takes the whole page, and one's own program's goes in the hall", () => {
  const game = { view: viewAfter("A1", "J9"), names: { you: "Cy", opponent: "ai" }, away: [] };
  assert.match(
    hallOf({ game: { ...game, isOwn: false } }).text,
    /^Watching Back to the lobby Cy fires next\. ai fires at J9: miss\./,
  );
  assert.match(hallOf({ game: { ...game, isOwn: true } }).text, /Cy fires next.*Leaderboard/);
});

Deno.test("a program's panel gives its port, its newest frame first, and a stranger to claim", async () => {
  const program = { port: 5001, opponent: "me", isWaiting: false, frames: [], report: "" };
  const panelOf = (changes: object) =>
    withReplaced(
      globalThis,
      { location: { hostname: "lobby" } },
      () => hallOf({ program: { ...program, ...changes } }),
    );
  assert.match((await panelOf({})).text, /client of lobby , on port 5001 .*Give back the port Who/);
  const busy = await panelOf({
    isWaiting: true,
    frames: ["old", "new"],
    report: "It won.",
    stranger: "192.0.2.9",
  });
  assert.match(busy.text, /Last game: It won\. It is connected.* at 192.0.2.9, .* new old Who/);
  assert.deepEqual(await busy.click("That one is mine", "Give back the port"), [{
    type: "program",
    opponent: "me",
    allows: "192.0.2.9",
  }, { type: "program" }]);
});

Deno.test("a game in the lobby can be left at any time", () => {
  const firstButton = (view: typeof WON_GAME, offersRematch = false) => {
    const board = {
      page: "board",
      view,
      hint: undefined,
      notice: "",
      layoutSeed: "",
      offersRematch,
    } as const;
    return drawn(
      h(GamePage, {
        state: { page: "lobby-game", now: 0, opponent: "Bo", board, ...NO_NEWS },
        isLive: true,
      }),
    ).buttons[0];
  };
  assert.deepEqual(
    [
      firstButton(NO_GAME_YET),
      firstButton(viewAfter("", "")),
      firstButton(WON_GAME),
      firstButton(WON_GAME, true),
    ],
    ["Leave", "Leave", "Lobby", "Rematch"],
  );
});

Deno.test("the host starts or ends a round, and a closed door hides the address", async () => {
  const open = hostOf({});
  assert.match(open.html, /d="M1 0h1v1h-1z".*http:\/\/door\/<span>12ab\//);
  assert.deepEqual(await open.click("Start a round", "Close the door"), [{
    type: "round",
    minutes: 10,
  }, { type: "door", isOpen: false }]);
  for (const isSure of [true, false]) {
    const sent = await withReplaced(
      globalThis,
      { confirm: () => isSure },
      () => open.click("Remove Bo"),
    );
    assert.deepEqual(sent, isSure ? [{ type: "remove", name: "Bo" }] : []);
  }
  const closed = hostOf({ isDoorOpen: false, hall: IN_ROUND });
  assert.doesNotMatch(closed.html, /http:|QR/);
  assert.deepEqual(await closed.click("End the round", "Open the door"), [{ type: "end-round" }, {
    type: "door",
    isOpen: true,
  }]);
  const doorOf = (isDoorOpen: boolean) =>
    drawn(h(DoorPage, { state: { page: "lobby-door", isDoorOpen, codes: [] } })).html;
  assert.match(doorOf(false), /disabled.*has closed the door/);
  assert.doesNotMatch(doorOf(true), /disabled|closed/);
});

Deno.test("a countdown goes by the server's clock, rounds up, and is urgent from ten seconds", () =>
  withReplaced(Date, { now: () => 5e9 }, () => {
    const shown = [65_001, 10_001, 10_000].map((left) => {
      const { text, html } = drawn(h(Countdown, { now: 1000, until: 1000 + left }));
      return text + (html.includes("urgent") ? "!" : "");
    });
    assert.deepEqual(shown, ["1:06", "0:11", "0:10!"]);
  }));

Deno.test("a round, a secret and a fleet from a page each have their limits", () => {
  assert.deepEqual(
    [0.09, 0.1, 240, 241].map((minutes) => v.is(HOST_MESSAGE, { type: "round", minutes })),
    [false, true, true, false],
  );
  assert.deepEqual(
    [31, 32, 33].map((length) =>
      v.is(DOOR_MESSAGE, { type: "enter", name: "", secret: "a".repeat(length) })
    ),
    [false, true, false],
  );
  assert.deepEqual(
    [6, 7].map((count) =>
      v.is(VISITOR_MESSAGE, { type: "place", ships: Array(count).fill("tug A1 down") })
    ),
    [true, false],
  );
});

Deno.test("a visitor is told when it is their own program that is missing", async () => {
  const program = { port: 1, opponent: "anyone", isWaiting: false, frames: [], report: "" };
  const textOf = (isWaiting: boolean) =>
    withReplaced(
      globalThis,
      { location: {} },
      () => hallOf({ isSeeking: true, program: { ...program, isWaiting } }).text,
    );
  assert.match(await textOf(false), /it is not connected\. Start it/);
  assert.match(await textOf(true), /Waiting for an opponent/);
});

Deno.test("a round cannot be started in the three seconds after one has ended", () => {
  const hall = { ...HALL, round: { ...IN_ROUND.round, isOver: true } };
  const isDisabled = (now: number) => /disabled>Start a round/.test(hostOf({ hall, now }).html);
  assert.deepEqual([isDisabled(2999), isDisabled(3000)], [true, false]);
});

Deno.test("the projector shows a game's last shot and whose turn it is, and takes the host's choices", async () => {
  const game = {
    view: viewAfter("A1", "J9"),
    names: { you: "Cy", opponent: "ai" },
    isOwn: false,
    away: [],
  };
  const others = [{ id: 4, names: ["Ann", "Bo"], hits: [20, 3], seas: ["h", "m"] }, {
    id: 5,
    names: ["Di", "Ed"],
    hits: [2, 20],
    seas: ["", ""],
    winner: 1,
  }];
  const host = hostOf({
    projector: { ...NOTHING_SHOWN, game, others },
    claims: [{ name: "Bo", code: "0420", isConnected: true }],
  });
  assert.match(host.text, /Cy fires next\. ai fires at J9: miss\..*Ann 20 Bo 3 Di 2 Ed wins/);
  assert.match(host.text, /shows 0420 ?\. The browser that has it is still connected/);
  const stalled = hostOf({ projector: { ...NOTHING_SHOWN, game: { ...game, away: ["Cy"] } } });
  assert.match(stalled.text, /Cy fires next\. Cy has lost the connection\./);
  assert.match(host.html, /attack due"><h3><span><bdi>Cy/);
  assert.deepEqual(await host.click("Ann 20 Bo 3", "Give it back", "Refuse"), [
    { type: "show", table: 4 },
    { type: "claim", code: "0420", isGranted: true },
    { type: "claim", code: "0420", isGranted: false },
  ]);
});
