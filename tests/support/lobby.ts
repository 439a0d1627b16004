import type { HostState, VisitorState } from "../../lib/battleships/page/lobby/state.ts";
import { LobbyClient } from "../../tools/bench/lobby_client.ts";
import { ON_LOOPBACK, start } from "./program.ts";

export async function startLobby(...args: string[]) {
  const process = start("lobby", ...ON_LOOPBACK, "--no-open", "--seed", "1", ...args);
  const hostUrl = (await process.sees(/Open (http\S+)/))[1]!;
  const door = (await process.sees(/opens (http\S+)/))[1]!;
  const clients: { leave(): void }[] = [];
  const kept = <T extends { leave(): void }>(client: T) => (clients.push(client), client);
  return {
    process,
    door,
    hostUrl,
    host: () => kept(new LobbyClient<HostState>(hostUrl)),
    enter: async (name: string) => kept(await LobbyClient.enter(door, name)),
    stop(signal?: Deno.Signal) {
      for (const client of clients) client.leave();
      return process.stop(signal);
    },
  };
}

export const boardIn = (state: VisitorState) =>
  state.page === "lobby-game" ? state.board : undefined;
export const hallIn = (state: VisitorState) => state.page === "lobby-hall" ? state : undefined;
