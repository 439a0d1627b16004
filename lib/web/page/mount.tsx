import { type JSX, render } from "preact";
import { useConnection } from "./connection.ts";

/** Draws each state that the server publishes. `isLive` is false once it cannot be reached. */
export function mount<State>(draw: (state: State, isLive: boolean) => JSX.Element): void {
  function App(): JSX.Element {
    const { state, trouble } = useConnection<State>();
    return (
      <>
        <div role="alert">{trouble && <p class="trouble">{trouble}</p>}</div>
        {state && draw(state, trouble === undefined)}
      </>
    );
  }
  render(<App />, document.body);
}
