// What the hall and the host's page have in common.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { post } from "../../../web/page/connection.ts";
import { newsOf } from "../battle.tsx";
import type { LobbyRequest } from "./messages.ts";
import type { HallState, WatchedGame } from "./state.ts";

export type Act = (message: LobbyRequest) => Promise<void>;

/** Gives the way to send a message, the reason if the last failed, and the way to forget that. */
export function useAct(): [Act, string, () => void] {
  const [refusal, setRefusal] = useState("");
  return [async (message) => setRefusal(await post(message)), refusal, () => setRefusal("")];
}

/** Counts down to `until`, which is by the same clock as `now`. */
export function Countdown({ now, until }: { now: number; until: number }): JSX.Element {
  const offset = useMemo(() => now - Date.now(), [now]);
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 500);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.ceil((until - Date.now() - offset) / 1000));
  return (
    <span role="timer" class={seconds <= 10 ? "countdown urgent" : "countdown"}>
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}

/** The last shot or the result, or else what is holding the game up. */
export function newsForOnlookers({ view, names, away }: WatchedGame): string[] {
  return away.length > 0
    ? away.map((name) => `${name} has lost the connection.`)
    : newsOf(view, 1, names);
}

export function Panel(props: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="panel" aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}

export function LevelOptions({ levels }: Pick<HallState, "levels">): JSX.Element {
  return <>{levels.map(({ name, label }) => <option key={name} value={name}>{label}</option>)}</>;
}
