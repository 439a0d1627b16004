import { mount } from "../../web/page/mount.tsx";
import { Game } from "./game.tsx";
import { DoorPage } from "./lobby/door.tsx";
import { GamePage } from "./lobby/game_page.tsx";
import { HallPage } from "./lobby/hall.tsx";
import { HostPage } from "./lobby/host.tsx";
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
      return <DoorPage state={state} />;
    case "lobby-hall":
      return <HallPage state={state} />;
    case "lobby-game":
      return <GamePage state={state} isLive={isLive} />;
    case "lobby-host":
      return <HostPage state={state} />;
  }
});
