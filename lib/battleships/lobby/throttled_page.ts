import type { Page } from "../../web/server.ts";
import type { VisitorState } from "../page/lobby/state.ts";
import type { VisitorPage } from "./visitor.ts";

/**
 * Shows `state` on a page. A refresh waits until the work in hand is done, since one move causes
 * several. It also waits until `gapMs` after the last, and is never lost.
 */
export function throttledPage(
  page: Page<VisitorState>,
  state: () => VisitorState,
  gapMs: () => number,
): VisitorPage {
  let shownAt = -Infinity;
  let next: { readonly at: number; readonly timer: ReturnType<typeof setTimeout> } | undefined;
  function show(): void {
    next = undefined;
    shownAt = performance.now();
    page.publish(state);
  }
  page.publish(state);
  return {
    silentMs: page.silentMs,
    refresh(): void {
      const at = shownAt + gapMs();
      if (next && next.at <= at) return;
      clearTimeout(next?.timer);
      next = { at, timer: setTimeout(show, Math.max(0, at - performance.now())) };
    },
    close: page.close,
  };
}
