import type { ComponentChildren, JSX } from "preact";
import { narratePhase } from "../rules/narration.ts";
import type { GameView } from "../rules/view.ts";

interface Props {
  readonly view: GameView;
  readonly heading?: string;
  /** For an onlooker, to whom no result is good or bad news. */
  readonly isNeutral?: boolean;
  readonly lines: readonly string[];
  /** About the connection or the record, rather than the game. */
  readonly notice?: string;
  readonly children?: ComponentChildren;
}

/** The phase and the latest news, which a screen reader speaks as they change. */
export function Status({ view, heading, isNeutral, lines, notice, children }: Props): JSX.Element {
  const mood = isNeutral ? "waiting" : view.outcome?.result ?? view.phase;
  return (
    <section class={`status panel ${mood}`} aria-label="Game">
      <div role="status">
        <h2>{heading ?? narratePhase(view)}</h2>
        <p>{lines.filter(Boolean).map((line) => <span key={line}>{`${line} `}</span>)}</p>
        {notice && <p class="notice">{notice}</p>}
      </div>
      <div class="controls">{children}</div>
    </section>
  );
}
