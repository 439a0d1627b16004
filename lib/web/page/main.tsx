import { type JSX, render } from "preact";
import type { PageState } from "../state.ts";
import { Game } from "../../battleships/page/game.tsx";
import { Replay } from "../../battleships/page/replay.tsx";
import { useConnection } from "./connection.ts";
import { Live } from "../../tank/page/live.tsx";
import { TankReplay } from "../../tank/page/replay.tsx";

function App(): JSX.Element {
  const { state, trouble } = useConnection();
  return (
    <>
      <div role="alert">{trouble && <p class="trouble">{trouble}</p>}</div>
      {state && pageFor(state, trouble === undefined)}
    </>
  );
}

function pageFor(state: PageState, isLive: boolean): JSX.Element {
  switch (state.page) {
    case "board":
      return <Game state={state} isLive={isLive} />;
    case "replay":
      return <Replay games={state.games} />;
    case "arena":
      return <Live state={state} />;
    case "tank-replay":
      return <TankReplay events={state.events} />;
  }
}

render(<App />, document.body);
