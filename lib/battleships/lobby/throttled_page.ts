import type { Page } from "../../web/server.ts";
import type { VisitorState } from "../page/lobby/state.ts";
import type { VisitorPage } from "./visitor.ts";

/** Shows `state` on a page. A refresh within `gapMs` of the last is put off, and never lost. */
export function throttledPage(
  page: Page<VisitorState>,
  state: () => VisitorState,
  gapMs: () => number,
): VisitorPage {
  let shownAt = -Infinity;
  let timer: ReturnType<typeof setTimeout> | undefined;
  function show(): void {
    clearTimeout(timer);
    timer = undefined;
    shownAt = performance.now();
    page.publish(state);
  }
  show();
  return {
    get isWatched(): boolean {
      return page.isWatched();
    },
    refresh(): void {
      const waitMs = shownAt + gapMs() - performance.now();
      if (waitMs <= 0) show();
      else timer ??= setTimeout(show, waitMs);
    },
    close: page.close,
  };
}
