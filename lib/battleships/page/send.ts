import { post } from "../../web/page/connection.ts";
import type { PageRequest } from "./messages.ts";

/** {@link post}, limited to this game's messages. */
export const send: (message: PageRequest) => Promise<string> = post;
