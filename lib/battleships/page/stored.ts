import { useState } from "preact/hooks";
import { ignoringErrors } from "../../common/errors.ts";

/** Several pages can share an origin, so each keeps its values under its own path. */
const keyFor = (name: string): string => `${location.pathname}${name}`;

/** What this tab saved before a reload. */
export function load<Value>(name: string): Value | undefined {
  return ignoringErrors(() => JSON.parse(sessionStorage.getItem(keyFor(name)) ?? "null")) ??
    undefined;
}

export function save(name: string, value: unknown): void {
  // If the browser forbids storage, the game goes on, and only a reload forgets.
  ignoringErrors(() => sessionStorage.setItem(keyFor(name), JSON.stringify(value)));
}

/** Like `useState`, for plain data that must survive a reload. */
export function useStored<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => load<Value>(name) ?? initial);
  return [value, (next) => {
    save(name, next);
    setValue(next);
  }];
}
