import type { PageApp } from "../../web/app.ts";
import script from "./bundle.txt" with { type: "text" };
import {
  DOOR_MESSAGE,
  type DoorMessage,
  HOST_MESSAGE,
  type HostMessage,
  VISITOR_MESSAGE,
  type VisitorMessage,
} from "./lobby/messages.ts";
import type { DoorState, HostState, VisitorState } from "./lobby/state.ts";
import { PAGE_MESSAGE, type PageMessage } from "./messages.ts";
import type { BattleshipsPageState } from "./state.ts";
import { STYLE } from "./style.ts";

const app = <State extends object, Message>(
  messages: PageApp<State, Message>["messages"],
): PageApp<State, Message> => ({ script, style: STYLE, messages });

/** This game's page, as the web server takes it. The script is built from `main.tsx`. */
export const BATTLESHIPS_PAGE = app<BattleshipsPageState, PageMessage>(PAGE_MESSAGE);

/** The lobby's pages are drawn by the same script. */
export const LOBBY_PAGES = {
  door: app<DoorState, DoorMessage>(DOOR_MESSAGE),
  visitor: app<VisitorState, VisitorMessage>(VISITOR_MESSAGE),
  host: app<HostState, HostMessage>(HOST_MESSAGE),
};
