import type { PageApp } from "../../web/app.ts";
import script from "./bundle.txt" with { type: "text" };
import { PAGE_MESSAGE, type PageMessage } from "./messages.ts";
import type { BattleshipsPageState } from "./state.ts";
import { STYLE } from "./style.ts";

/** This game's page, as the web server takes it. The script is built from `main.tsx`. */
export const BATTLESHIPS_PAGE: PageApp<BattleshipsPageState, PageMessage> = {
  script,
  style: STYLE,
  messages: PAGE_MESSAGE,
};
