import { mount } from "../../web/page/mount.tsx";
import { Game } from "./game.tsx";
import { Door } from "./lobby/door.tsx";
import { Hall, LobbyGame } from "./lobby/hall.tsx";
import { Host } from "./lobby/host.tsx";
import type { LobbyState } from "./lobby/state.ts";
import { Replay } from "./replay.tsx";
import type { BattleshipsPageState } from "./state.ts";

mount<BattleshipsPageState | LobbyState>((state, isLive) => {
  switch (state.page) {
    case "board":
      return <Game state={state} isLive={isLive} />;
    case "replay":
      return <Replay games={state.games} />;
    case "lobby-door":
      return <Door state={state} />;
    case "lobby-hall":
      return <Hall state={state} />;
    case "lobby-game":
      return <LobbyGame state={state} isLive={isLive} />;
    case "lobby-host":
      return <Host state={state} />;
  }
});
