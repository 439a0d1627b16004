import { sameCell } from "./grid.ts";
import type { TankEvent, Unlogged } from "./record.ts";
import type { Scene } from "./scene.ts";
import { Tracker } from "./tracker.ts";
import { World } from "./world.ts";

/** One game of a file, as a replay offers it. It has at least one frame. */
export interface ReplayGame {
  /** Its number in the file. */
  readonly number: number;
  readonly events: readonly TankEvent[];
  /** Present if the record is cut short or not verified. */
  readonly warning?: string;
}

/** A long game's frames are thinned to about this many. */
const MAX_FRAMES = 10_000;

/** Steps through all that happened. Each step gives a way to see the arena, until the next step. */
function* stepsOf(events: readonly TankEvent[]): Generator<() => Scene> {
  const [first] = events;
  if (first?.type !== "start") {
    const tracker = new Tracker();
    for (const event of events) {
      if (event.type !== "heard") continue;
      tracker.hear(event.message, event.at);
      if (tracker.scene.phase !== "lobby") yield () => tracker.scene;
    }
    return;
  }
  const world = new World(first.setup, first.names.length);
  const forfeits = events.filter((event) => event.type === "forfeit")
    .map(({ seat, reason }) => ({ seat, reason }));
  const scene = (): Scene => ({
    ...world.scene(first.names),
    // A record does not say when a program failed, so a forfeit comes with the result.
    ...world.isOver && forfeits.length > 0 && { forfeits },
  });
  for (const event of events) {
    const until = event.type === "command" ? event.at : event.type === "end" ? Infinity : 0;
    while (!world.isOver && world.nextAt <= until) {
      yield scene;
      world.advance(world.nextAt);
    }
    if (event.type === "end") countUnlogged(event.unlogged?.slice(0, first.names.length), world);
    if (event.type !== "command" || event.seat >= first.names.length) continue;
    world.advance(event.at);
    world.command(event.seat, event.command);
  }
  yield scene;
}

function countUnlogged(unlogged: readonly Unlogged[] = [], world: World): void {
  for (const [seat, counts] of unlogged.entries()) {
    for (const [refusal, count] of Object.entries(counts)) {
      if (count) world.countRefusal(seat, refusal as keyof Unlogged, count);
    }
  }
}

/** Where a record leaves the game, or undefined if it never started. */
export function finalScene(events: readonly TankEvent[]): Scene | undefined {
  let last: (() => Scene) | undefined;
  for (const sceneNow of stepsOf(events)) last = sceneNow;
  return last?.();
}

/** The scenes to step through in a replay. Each looks different, and the last is the final one. */
export function framesOf(events: readonly TankEvent[]): Scene[] {
  const frames: Scene[] = [];
  for (const sceneNow of stepsOf(events)) {
    const scene = sceneNow();
    const leastGap = (scene.durationMs ?? 0) / MAX_FRAMES;
    const isCrowded = frames.length > 1 && frames.at(-1)!.now - frames.at(-2)!.now < leastGap;
    if (isCrowded) frames.pop();
    frames.push(scene);
  }
  return withoutRepeats(frames);
}

function withoutRepeats(frames: readonly Scene[]): Scene[] {
  const pictures = frames.map(pictureOf);
  const changes = frames.filter((_, n) => pictures[n] !== pictures[n - 1]);
  return [...changes.slice(0, -1), ...frames.slice(-1)];
}

/** What can be seen of a scene, apart from its clock. */
function pictureOf({ phase, tanks, bricks, bullets, items }: Scene): string {
  return JSON.stringify([
    phase,
    tanks.map(({ x, y, direction, health, points }) => [x, y, direction, health, points]),
    bricks.map(({ damage }) => damage),
    // A bullet that has just been fired is still hidden under its tank.
    bullets.filter((bullet) =>
      !tanks.some((tank) => tank.seat === bullet.owner && sameCell(tank, bullet))
    )
      .map(({ x, y }) => [x, y]),
    items.map(({ x, y, value }) => [x, y, value]),
  ]);
}

/** Why a record's stated result is not what its commands lead to, if it is not. */
export function resultProblem(events: readonly TankEvent[], last: Scene): string | undefined {
  const stated = events.find((event) => event.type === "end")?.points.join(", ");
  const earned = last.tanks.map(({ points }) => points).join(", ");
  if (stated === undefined || stated === earned) return undefined;
  return `The record gives the points as ${stated}, but its commands lead to ${earned}.`;
}

/** Why a replay should not be taken as a whole and checked game, if it should not. */
export function recordWarning(events: readonly TankEvent[], last: Scene): string | undefined {
  const problem = resultProblem(events, last);
  if (problem) return `This game fails verification. ${problem}`;
  const isServers = events[0]?.type === "start";
  const isWhole = isServers ? events.some(({ type }) => type === "end") : last.phase === "over";
  if (!isWhole) return "The record stops before the game's end.";
  return isServers ? undefined : "Not verified: this record holds only what one player heard.";
}
