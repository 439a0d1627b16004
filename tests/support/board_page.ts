import type { Page } from "playwright-core";
import { scratchFile } from "./files.ts";

export const WEB_WITH_JSON = ["--player", "web", "--no-open", "--json"];

/** A Tug on B2–C2 and a Submarine on J8–J10. It fires at A1, and then down the last column. */
export const scriptedOpponent = () =>
  `script:${scratchFile("m.txt", "tug B2 across\nsub J8 down\nA1 J1 J2 J3 J4 J5 J6")}`;

/** By its label: finding it by role would work out the name of every cell on the page each time. */
export const square = (page: Page, board: string, cell: string) =>
  page.locator(`[role=grid][aria-label="${board}"]`)
    .locator(`button:is([aria-label="${cell}"], [aria-label^="${cell},"])`);

/** Until a shot's answer shows, "Your turn" may still be the turn in which it was fired. */
export const answered = (page: Page, cell: string) =>
  square(page, "Their waters", cell).and(page.getByLabel(/, (hit|miss|Tug)/)).waitFor();

export async function centreOf(page: Page, board: string, cell: string) {
  const { x, y, width, height } = (await square(page, board, cell).boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

/** The cells of the player's own board that have a ship, or that have the named one. */
export const cellsWith = (page: Page, ship = "") =>
  page.getByRole("grid", { name: "Your fleet" }).getByRole("button", { name: `, ${ship}`.trim() })
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel!.split(",")[0]).join(" "));
