import type { Cell } from "../../../lib/tank/rules/grid.ts";
import type { Scene, TankState } from "../../../lib/tank/rules/scene.ts";
import type { Dossier } from "./dossier.ts";
import type { Forecast } from "./forecast.ts";
import type { Roads, Routes } from "./routes.ts";

export interface Other {
  readonly tank: TankState;
  readonly dossier: Dossier;
}

/** Another tank that is alive. */
export interface Rival extends Other {
  readonly routes: Routes;
  readonly forecast: Forecast;
}

/** What sets one AI apart from another. */
export interface Temperament {
  /** What it takes a pile, a pack and a kill to be worth, as multiples of their points. */
  readonly piles: number;
  readonly packs: number;
  readonly kills: number;
  /** Whether it goes on attacking a rival that would outlast it. */
  readonly isRelentless: boolean;
  /** How quickly, each update, it becomes willing again to attack a rival that has dodged. */
  readonly recovery: number;
  /** What it multiplies the price of health by where shots are free, and one volley kills. */
  readonly caution: number;
  /** Whether it learns which rivals do as forecast, and lies in wait for those. */
  readonly usesForecasts: boolean;
}

/** What the parts of the AI share while choosing one command. */
export interface Situation {
  readonly scene: Scene;
  readonly me: TankState;
  /** With the other tanks as obstacles. */
  readonly roads: Roads;
  readonly emptyRoads: Roads;
  readonly routes: Routes;
  /** Includes dead tanks, since their bullets keep flying. */
  readonly others: readonly Other[];
  readonly rivals: readonly Rival[];
  readonly temperament: Temperament;
  /** What a life pack gives, as far as has been seen. */
  readonly packHealth: number;
}

/** Something worth going to. */
export interface Goal {
  readonly target: Cell;
  /** In points, discounted for the time that it takes. */
  readonly worth: number;
  /** The rival to be attacked from there. */
  readonly prey?: Rival;
}

/** What is one command further off is worth this share. */
export const STEP_DISCOUNT = 0.94;
