import type { Dialect, ServerMessage } from "./message.ts";
import type { LoggedEvent } from "./game_state.ts";
import type { Scene } from "./scene.ts";
import { Tracker } from "./tracker.ts";
import { World } from "./world.ts";

/** A server keeps the setup and every command. A client has only the messages that it heard. */
export type TankEvent =
  | LoggedEvent
  | {
    readonly type: "heard";
    readonly at: number;
    readonly dialect: Dialect;
    readonly message: ServerMessage;
  };

/** A long game's frames are thinned to about this many. */
const MAX_FRAMES = 10_000;

/** The arena after each thing that happened, from the start to the end or as far as was kept. */
function* scenesOf(events: readonly TankEvent[]): Generator<Scene> {
  const [first] = events;
  if (first?.type !== "start") {
    const tracker = new Tracker();
    for (const event of events) {
      if (event.type !== "heard") continue;
      tracker.hear(event.message, event.at);
      if (tracker.scene.phase !== "lobby") yield tracker.scene;
    }
    return;
  }
  const world = new World(first.setup, first.names.length);
  for (const event of events) {
    const until = event.type === "command" ? event.at : event.type === "end" ? Infinity : 0;
    while (!world.isOver && world.nextAt <= until) {
      yield world.scene(first.names);
      world.advance(world.nextAt);
    }
    if (event.type !== "command" || event.seat >= first.names.length) continue;
    world.advance(event.at);
    world.command(event.seat, event.command);
  }
  yield world.scene(first.names);
}

/** The scenes to step through in a replay. The last is always the final one. */
export function framesOf(events: readonly TankEvent[]): Scene[] {
  const frames: Scene[] = [];
  for (const scene of scenesOf(events)) {
    const leastGap = (scene.durationMs ?? 0) / MAX_FRAMES;
    const isCrowded = frames.length > 1 && frames.at(-1)!.now - frames.at(-2)!.now < leastGap;
    if (isCrowded) frames.pop();
    frames.push(scene);
  }
  return frames;
}

/** Why a record's stated result is not what its commands lead to, if it is not. */
export function resultProblem(events: readonly TankEvent[], last: Scene): string | undefined {
  const stated = events.find((event) => event.type === "end")?.points.join(", ");
  const earned = last.tanks.map(({ points }) => points).join(", ");
  if (stated === undefined || stated === earned) return undefined;
  return `The record gives the points as ${stated}, but its commands lead to ${earned}.`;
}
