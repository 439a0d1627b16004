import type { JSX } from "preact";
import { USUAL_LEVEL } from "./choices.ts";
import { type Act, LevelOptions, Panel } from "./parts.tsx";
import type { HallState } from "./state.ts";

/** A visitor's own port, with what their program sends and what is wrong with it. */
export function ProgramPanel({ state, act }: { state: HallState; act: Act }): JSX.Element {
  const { program, levels } = state;
  const choose = (opponent?: string, allows?: string): Promise<void> =>
    act({ type: "program", opponent, allows });
  if (!program) {
    return (
      <Panel title="Your program">
        <p class="aside">If you have written a Battleships client, it can play under your name.</p>
        <button type="button" onClick={() => choose(USUAL_LEVEL)}>Connect my program</button>
      </Panel>
    );
  }
  const { port, opponent, isWaiting, frames, report, stranger } = program;
  return (
    <Panel title="Your program">
      <p>
        Run it as a client of <code>{location.hostname}</code>, on port{" "}
        <code class="port">{port}</code>. Each connection plays one game.
      </p>
      <div class="controls">
        <label>
          It plays{" "}
          <select
            value={opponent}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            <LevelOptions levels={levels} />
            <option value="me">Me</option>
            <option value="anyone">Other visitors, in my place</option>
          </select>
        </label>
        <button type="button" onClick={() => choose()}>Give back the port</button>
      </div>
      <p role="status">
        {report && `Last game: ${report} `}
        {isWaiting && "It is connected, and waiting for a game. "}
        {stranger && `A program at ${stranger}, which is not this device, was turned away.`}
      </p>
      {stranger && (
        <button type="button" onClick={() => choose(opponent, stranger)}>That one is mine</button>
      )}
      {frames.length > 0 && (
        <>
          <p class="aside">The latest frames, newest first, as the lobby sent or received them:</p>
          <pre role="region" aria-label="Frames" tabIndex={0}>{frames.toReversed().join("\n")}</pre>
        </>
      )}
    </Panel>
  );
}
