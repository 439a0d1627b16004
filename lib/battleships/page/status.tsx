import type { ComponentChildren, JSX } from "preact";
import { narratePhase } from "../rules/narration.ts";
import type { GameView } from "../rules/view.ts";

interface Props {
  readonly view: GameView;
  readonly heading?: string;
  readonly lines: readonly string[];
  readonly children?: ComponentChildren;
}

/** The phase and the latest news, which a screen reader speaks as they change. */
export function Status({ view, heading, lines, children }: Props): JSX.Element {
  return (
    <section class={`status panel ${view.outcome?.result ?? view.phase}`} aria-label="Game">
      <div role="status">
        <h2>{heading ?? narratePhase(view)}</h2>
        <p>{lines.filter(Boolean).map((line) => <span key={line}>{`${line} `}</span>)}</p>
      </div>
      <div class="controls">{children}</div>
    </section>
  );
}
