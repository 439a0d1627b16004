import { attempt, Failure, InputError } from "../../lib/common/errors.ts";
import { Pending } from "../../lib/common/pending.ts";
import { wordsOf } from "../../lib/common/words.ts";
import { renderArena } from "../../lib/tank/terminal/arena_screen.ts";
import type { Key } from "../../lib/terminal/keys.ts";
import { LineInput } from "../../lib/terminal/line_input.ts";
import { Screen } from "../../lib/terminal/screen.ts";
import { ahead, DIRECTIONS, distance, Grid, MOVES } from "../../lib/tank/rules/grid.ts";
import { type Step, stepsIn } from "../../lib/tank/rules/move_file.ts";
import { narrateBump, narrateClock, narrateDeath } from "../../lib/tank/rules/narration.ts";
import { isAlive, ownTank, type Scene } from "../../lib/tank/rules/scene.ts";
import type { PlayerContext } from "../local_player.ts";
import { Controls } from "./controls.ts";
import { scriptedTank } from "./script.ts";
import type { LocalTankPlayer } from "./local_player.ts";
import { typedKeys } from "./typed_keys.ts";

const KEY_HELP = "Arrows turn, then drive. Space fires. One move a second. q quits.";
const LEAVE_QUESTION = "Leave the game? y or q leaves. Any other key stays.";
const AGAIN_QUESTION = "Play again? (y/n)";
/** When playing by typed lines, only the last seconds of a countdown are printed. */
const SPOKEN_COUNTDOWN_MS = 3000;

/** A person at a live map. */
export function screenDriver({ output, signal, stop }: PlayerContext): LocalTankPlayer {
  const controls = new Controls();
  const type = typedKeys(controls);
  const another = new Pending<boolean>();
  let problem = "";
  let scene: Scene;
  let notice = "";
  let isAsking = false;

  function onKey(key: Key): void {
    if (another.isOpen) {
      if (/^[ynq]$/i.test(key)) another.answer(key.toLowerCase() === "y");
      return;
    }
    const leaves = isAsking ? key === "y" || key === "q" : key === "q" && scene.phase === "over";
    if (leaves) return stop(new Failure("You left the game."));
    isAsking = key === "q";
    const command = key === " " ? "shoot" : MOVES.find((move) => move === key);
    if (command) type(command, performance.now());
  }

  function notes(): string[] {
    if (another.isOpen) return [AGAIN_QUESTION, problem];
    if (isAsking) return [LEAVE_QUESTION];
    return scene.phase === "lobby" ? [KEY_HELP, notice] : [KEY_HELP];
  }

  const screen = new Screen(output, {
    render: (size) => renderArena(scene, size, notes()),
    onKey,
    stop,
  });
  return {
    newPlayer() {
      controls.clear();
      return controls;
    },
    wantsAnother(why = "") {
      problem = why;
      isAsking = false;
      const answer = another.ask(signal);
      screen.draw();
      return answer;
    },
    display: {
      isFullScreen: true,
      show(next) {
        scene = next;
        screen.draw();
      },
      notify(text) {
        notice = text;
        if (!screen.isOpen) output.line(text);
      },
      close: screen.close,
    },
  };
}

/** A person who types moves as a move file has them, and is told of each change in a sentence. */
export function lineDriver({ output, signal, stop }: PlayerContext): LocalTankPlayer {
  let steps: Step[] = [];
  let lastReport = "";
  let lastBumpAt: number | undefined;

  async function readMoves(): Promise<void> {
    const input = new LineInput();
    while (true) {
      const line = await input.next(signal);
      if (line === undefined) return;
      if (/^q(uit)?$/i.test(line.trim())) throw new Failure("You left the game.");
      const typed = attempt(() => stepsIn(wordsOf(line)));
      if (typed instanceof InputError) output.line(typed.message);
      else steps.push(...typed);
    }
  }

  readMoves().catch(stop);
  return {
    newPlayer() {
      output.line(
        "Type moves: up, down, left, right, shoot or wait, each with a count if you like.",
      );
      steps = [];
      return scriptedTank(steps);
    },
    display: {
      show(scene) {
        const bump = narrateBump(scene);
        const bumpAt = scene.bumpedAt?.[scene.you!];
        if (bump && bumpAt !== lastBumpAt) output.line(bump);
        lastBumpAt = bumpAt;
        const report = describe(scene);
        if (!report || report === lastReport) return;
        lastReport = report;
        output.line(report);
      },
      notify: (text) => output.line(text),
      close() {},
    },
  };
}

function describe(scene: Scene): string | undefined {
  const { tanks, items, phase, now } = scene;
  if (phase === "lobby" && now < 0 && -now <= SPOKEN_COUNTDOWN_MS) return `${narrateClock(scene)}.`;
  const me = ownTank(scene);
  if (!me || !isAlive(me) || phase !== "playing") return narrateDeath(scene);
  const [pile] = items.filter(({ value }) => value).sort((a, b) =>
    distance(me, a) - distance(me, b)
  );
  const grid = new Grid(scene.size, scene);
  const hazards = DIRECTIONS.flatMap((direction) => {
    const ground = grid.at(ahead(me, direction));
    return ground === "open"
      ? []
      : [`${ground === "outside" ? "edge" : ground} ${MOVES[direction]}`];
  });
  const rival =
    tanks.filter((tank) => tank !== me && isAlive(tank)).sort((a, b) =>
      distance(me, a) - distance(me, b)
    )[0];
  return [
    `You are at ${me.x},${me.y} facing ${
      MOVES[me.direction]
    }, with ${me.health} health and ${me.points} points.`,
    hazards.length > 0 && `Beside you: ${hazards.join(", ")}.`,
    pile && `Nearest coins: ${pile.x},${pile.y}.`,
    rival && `Nearest tank: ${rival.x},${rival.y}.`,
  ].filter(Boolean).join(" ");
}
