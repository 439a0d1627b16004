import type { ComponentChildren, JSX } from "preact";
import type { Act } from "./parts.tsx";
import type { VisitorNews } from "./state.ts";

/** Stays at the foot of the screen, so that it is seen and yet moves nothing under a finger. */
export function Bar({ children }: { children: ComponentChildren }): JSX.Element {
  return <aside class="news-bar" aria-label="News" aria-live="polite">{children}</aside>;
}

interface Props {
  readonly news: VisitorNews;
  /** Why the last message failed, which the lobby may not know. */
  readonly refusal: string;
  readonly act: Act;
}

/** What concerns a visitor, whether they are in the hall, watching or at their own board. */
export function NewsBar({ news, refusal, act }: Props): JSX.Element {
  const { challenged, challengers, isSittingOut } = news;
  const notice = refusal || news.notice;
  return (
    <Bar>
      {notice && (
        <div key="notice">
          <p>{notice}</p>
          <button type="button" onClick={() => act({ type: "seen" })}>OK</button>
        </div>
      )}
      {isSittingOut && (
        <div key="sitting out">
          <p>You are sitting out.</p>
          <button type="button" class="primary" onClick={() => act({ type: "seek", wants: true })}>
            Join the round
          </button>
        </div>
      )}
      {challenged && (
        <div key="challenged">
          <p>
            Waiting for <bdi>{challenged}</bdi> to accept.
          </p>
          <button type="button" onClick={() => act({ type: "challenge" })}>Take it back</button>
        </div>
      )}
      {challengers.toReversed().map((name) => (
        <div key={`from ${name}`}>
          <p>
            <bdi>{name}</bdi> challenges you.
          </p>
          <button
            type="button"
            class="primary"
            aria-label={`Play ${name}`}
            onClick={() => act({ type: "challenge", name })}
          >
            Play
          </button>
          <button
            type="button"
            aria-label={`Decline ${name}`}
            onClick={() => act({ type: "decline", name })}
          >
            Decline
          </button>
        </div>
      ))}
    </Bar>
  );
}
