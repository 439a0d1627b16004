import { useLayoutEffect } from "preact/hooks";

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 16;

/** The word for choosing something on this device. */
export const CLICK = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";

/** Acts on a key, named in lower case, unless it is part of one of the browser's shortcuts. */
export function useKey(name: string, act: () => void): void {
  useLayoutEffect(() => {
    const onKey = ({ key, ctrlKey, metaKey, repeat }: KeyboardEvent): void => {
      if (key.toLowerCase() === name && !ctrlKey && !metaKey && !repeat) act();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

/** The last click. It outlives a screen, since the first half may bring up another. */
let last: MouseEvent | undefined;

/**
 * Drops the second half of a double click, and the repeats of a held Enter. The first half often
 * changes the screen, and the second would land on whatever took its place. Controls inside
 * `data-repeatable` are exempt.
 */
export function useSinglePresses(): void {
  useLayoutEffect(() => {
    function onClick(event: MouseEvent): void {
      const isFromKeyboard = event.detail === 0;
      const isRepeat = !isFromKeyboard && last !== undefined && isDouble(last, event);
      last = isFromKeyboard ? undefined : event;
      if (isRepeat && !(event.target as Element).closest("[data-repeatable]")) {
        event.stopPropagation();
      }
    }
    function onKey(event: KeyboardEvent): void {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    }
    const listening = new AbortController();
    addEventListener("click", onClick, { capture: true, signal: listening.signal });
    addEventListener("keydown", onKey, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}

/** Not every browser counts taps in `detail`, so the time between them counts too. */
function isDouble(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return distance < DOUBLE_CLICK_PIXELS &&
    (second.detail > 1 || second.timeStamp - first.timeStamp < DOUBLE_CLICK_MS);
}
