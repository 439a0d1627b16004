import assert from "node:assert/strict";
import { h, type VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import {
  GameList,
  People,
  RankingTable,
  RoundPanel,
} from "../../../../lib/battleships/page/lobby/lists.tsx";
import { NewsBar } from "../../../../lib/battleships/page/lobby/news_bar.tsx";
import { textOf } from "../../../support/html.ts";

const shown = <Props>(part: VNode<Props>) => textOf(renderToString(part)).trim();

const STANDINGS = [
  { rank: 1, name: "Ann", wins: 4, losses: 0 },
  { rank: 2, name: "Bo", wins: 3, losses: 1 },
  { rank: 3, name: "Cy", wins: 2, losses: 5 },
  { rank: 4, name: "Di", wins: 1, losses: 4 },
];

Deno.test("people who are free are listed first, and those who are away last", () => {
  const people = [
    { name: "Ann", status: "away", isProgram: false },
    { name: "Bo", status: "playing", isProgram: true },
    { name: "Cy", status: "free", isProgram: false },
  ] as const;
  assert.equal(
    shown(h(People, { people, button: () => null })),
    "Who is here Cy free Bo program, playing Ann away",
  );
});

Deno.test("a ranking gives wins before losses, and a rating only if there is one", () => {
  const rows = STANDINGS.slice(0, 2);
  assert.equal(shown(h(RankingTable, { rows })), "Rank Name Won Lost 1 Ann 4 0 2 Bo 3 1");
  assert.equal(
    shown(h(RankingTable, { rows: [{ ...rows[0]!, elo: 1600 }] })),
    "Rank Name Won Lost Elo 1 Ann 4 0 1600",
  );
});

Deno.test("a round shows its time left, and then a podium of three", () => {
  const round = { number: 2, endsAt: 0, isOver: true, standings: STANDINGS };
  assert.equal(
    shown(h(RoundPanel, { round, now: 0 })),
    "Round 2 is over Ann 1 4 wins Bo 2 3 wins Cy 3 2 wins",
  );
  assert.match(
    shown(h(RoundPanel, { round: { ...round, isOver: false }, now: 1 })),
    /^Round 2 0:00 left Rank .* 4 Di 1 4$/,
  );
});

Deno.test("a game in progress has each side's hits beside its name", () => {
  const games = [{ id: 1, names: ["Ann", "Bo"], hits: [7, 2] }];
  assert.equal(
    shown(h(GameList, { games, onWatch() {} })),
    "Games in progress Ann 7–2 Bo hits Watch",
  );
});

Deno.test("a long list starts short, but always has one's own row", () => {
  const rows = [..."ABCDEFGH"].map((name, n) => ({ rank: n + 1, name, wins: 0, losses: 0 }));
  assert.match(shown(h(RankingTable, { rows, own: "G" })), /5 E 0 0 7 G 0 0 Show all 8 places$/);
  assert.match(shown(h(RankingTable, { rows: rows.slice(0, 6), own: "F" })), /6 F 0 0$/);
});

Deno.test("equals share a step of the podium, and a visitor is told their own place", () => {
  const standings = [STANDINGS[0]!, { ...STANDINGS[0]!, name: "Bo" }, ...STANDINGS.slice(2)];
  assert.equal(
    shown(
      h(RoundPanel, {
        round: { number: 1, endsAt: 0, isOver: true, standings },
        now: 0,
        own: "Di",
      }),
    ),
    "Round 1 is over Ann Bo 1 4 wins Cy 3 2 wins You are number 4, with 1 win.",
  );
});

Deno.test("the news bar says why a message failed, in place of the lobby's notice", () => {
  const news = { notice: "Bo said no.", challengers: [], isSittingOut: false };
  const barWith = (refusal: string) =>
    shown(h(NewsBar, { news, refusal, act: () => Promise.resolve() }));
  assert.deepEqual(["", "It was not sent."].map(barWith), [
    "Bo said no. OK",
    "It was not sent. OK",
  ]);
});
