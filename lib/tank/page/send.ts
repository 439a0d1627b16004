import { post } from "../../web/page/connection.ts";
import type { PageMessage } from "./messages.ts";

/** {@link post}, limited to this game's messages. */
export const send: (message: PageMessage) => Promise<string> = post;
