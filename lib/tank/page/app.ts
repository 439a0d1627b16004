import type { PageApp } from "../../web/app.ts";
import style from "./arena.css" with { type: "text" };
import script from "./bundle.txt" with { type: "text" };
import { PAGE_MESSAGE, type PageMessage } from "./messages.ts";
import type { TankPageState } from "./state.ts";

/** This game's page, as the web server takes it. The script is built from `main.tsx`. */
export const TANK_PAGE: PageApp<TankPageState, PageMessage> = {
  script,
  style,
  messages: PAGE_MESSAGE,
};
