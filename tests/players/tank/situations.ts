import assert from "node:assert/strict";
import type { Scene, TankState } from "../../../lib/tank/rules/scene.ts";
import { World } from "../../../lib/tank/rules/world.ts";
import { Dossier } from "../../../players/tank/ai/dossier.ts";
import { forecastOf } from "../../../players/tank/ai/forecast.ts";
import { Roads, Routes } from "../../../players/tank/ai/routes.ts";
import type { Situation } from "../../../players/tank/ai/situation.ts";
import { setupOf, tankOf } from "../../lib/tank/rules/fixtures.ts";

export const EMPTY: Scene = {
  ...new World(setupOf(), 1).scene([]),
  now: 0,
  updateMs: 1000,
  bulletSpeed: 3,
};
/** Faces east along row 5. */
export const ME = tankOf({ x: 5, y: 5, direction: 1 });

export const rivalAt = (x: number, changes: Partial<TankState> = {}) =>
  tankOf({ seat: 1, x, y: 5, direction: 3, ...changes });
export const itemAt = (x: number, value?: number, y = 5) => ({
  x,
  y,
  value,
  appearedAt: 0,
  expiresAt: 60_000,
});

export function situationOf(tanks: TankState[], changes: Partial<Scene> = {}, me = ME): Situation {
  const scene = { ...EMPTY, tanks: [me, ...tanks], ...changes };
  const [roads, emptyRoads] = [new Roads(scene, me), new Roads(scene)];
  const others = tanks.map((tank) => {
    const routes = new Routes(emptyRoads, tank);
    return {
      tank,
      dossier: new Dossier(0),
      routes,
      forecast: forecastOf(tank, routes, emptyRoads, scene),
    };
  });
  const rivals = others.filter(({ tank }) => tank.health > 0);
  const temperament = {
    piles: 1,
    packs: 1,
    kills: 1,
    isRelentless: false,
    recovery: 0,
    caution: 1,
    usesForecasts: true,
  };
  return {
    scene,
    me,
    roads,
    emptyRoads,
    routes: new Routes(roads, me),
    others,
    rivals,
    temperament,
    packHealth: 20,
  };
}

export function assertNear(actual: number[], expected: number[]) {
  const rounded = (numbers: number[]) => numbers.map((number) => number.toFixed(6));
  assert.deepEqual(rounded(actual), rounded(expected));
}
