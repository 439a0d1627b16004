import { mount } from "../../web/page/mount.tsx";
import { Live } from "./live.tsx";
import { TankReplay } from "./replay.tsx";
import type { TankPageState } from "./state.ts";

mount<TankPageState>((state) =>
  state.page === "arena" ? <Live state={state} /> : <TankReplay games={state.games} />
);
