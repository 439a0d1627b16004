import { mount } from "../../web/page/mount.tsx";
import { Game } from "./game.tsx";
import { Replay } from "./replay.tsx";
import type { BattleshipsPageState } from "./state.ts";

mount<BattleshipsPageState>((state, isLive) =>
  state.page === "board" ? <Game state={state} isLive={isLive} /> : <Replay games={state.games} />
);
