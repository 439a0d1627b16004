import assert from "node:assert/strict";
import { scriptedOpponent, square, WEB_WITH_JSON } from "../support/board_page.ts";
import {
  announced,
  assertAccessible,
  browserTest,
  pageAddress,
  press,
} from "../support/browser.ts";
import { CLIENT_STARTS, start, startServer } from "../support/program.ts";

browserTest("a whole game with the mouse, against a TCP opponent", async (page) => {
  const server = startServer(...WEB_WITH_JSON, ...CLIENT_STARTS);
  await page.goto(await pageAddress(server));
  await announced(page, /Place your fleet.*battleships join/s);
  await square(page, "Your fleet", "H1").hover();
  await page.locator(".ship.blocked").waitFor();
  await square(page, "Your fleet", "A1").hover();
  await page.locator(".ship.fits").waitFor();
  await assertAccessible(page);
  await square(page, "Your fleet", "A1").click();
  await press(page, "Start the game");
  await announced(page, "at least one Tug");
  await page.getByRole("button", { name: /^Tug/ }).first().click();
  await press(page, "Rotate");
  for (const cell of ["C3", "C4", "E5"]) await square(page, "Your fleet", cell).click();
  await announced(page, "Placed the Tug at E5–E6");
  await press(page, "Random");
  await press(page, "Undo");
  await press(page, "Start the game");
  await announced(page, "Waiting for the opponent");
  await square(page, "Their waters", "A9").click();
  await announced(page, "not your turn");

  const client = start("join", `127.0.0.1:${await server.port()}`, "--player", scriptedOpponent());
  await announced(page, /Your turn\./);
  await square(page, "Their waters", "B2").click();
  await announced(page, /You fire at B2: hit.*They fire/);
  await page.keyboard.press("Enter");
  await announced(page, /You fire at B2: hit.*already fired at B2/);
  await press(page, "Hint");
  assert.match(
    (await square(page, "Their waters", "C2").getAttribute("aria-label"))!,
    /\d\d% chance/,
  );
  await assertAccessible(page);
  for (const cell of ["C2", "J8", "J9", "J10"]) {
    await announced(page, /Your turn\./);
    await square(page, "Their waters", cell).click();
    await announced(page, `You fire at ${cell}:`);
  }
  await announced(page, "You win in 5 shots");
  await page.getByText("You: 5 hits in 5 shots (100%)").waitFor();
  await page.getByRole("region", { name: "Every shot" }).getByText("C2: Tug sunk").waitFor();
  await assertAccessible(page);
  await press(page, "Finish");
  await page.getByRole("alert").getByText("This page is no longer live").waitFor();
  assert.equal((await server.finished()).json()[0].result, "win");
  assert.equal((await client.finished()).code, 0);
});
