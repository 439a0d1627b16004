import type { Page } from "playwright-core";
import { answered, square } from "./board_page.ts";
import { announced, newPage, press } from "./browser.ts";

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

/** A new phone, in the hall under this name. */
export async function enterByPhone(door: string, name: string) {
  const phone = await newPage(PHONE);
  await phone.goto(door);
  await phone.getByLabel("Your name").fill(name);
  await press(phone, "Enter");
  await phone.getByRole("button", { name: "Play the AI" }).waitFor();
  return phone;
}

/** Everyone has one Tug at A1 and fires there, so the first to fire wins in two shots. */
export async function placeTug(page: Page) {
  await page.getByRole("button", { name: /^Tug/ }).first().tap();
  await square(page, "Your fleet", "A1").tap();
  await press(page, /Start the game/);
}

export async function fire(page: Page, cell: string) {
  await announced(page, "Your turn");
  await square(page, "Their waters", cell).press("Enter");
  await answered(page, cell);
}

/** Places a Tug for each, and gives the two with the first to fire first. */
export async function beginGame(pages: [Page, Page]): Promise<[Page, Page]> {
  await Promise.all(pages.map(placeTug));
  await announced(pages[0], /(Your|Their) turn/);
  return await pages[0].getByText("Your turn").count() > 0 ? pages : [pages[1], pages[0]];
}
