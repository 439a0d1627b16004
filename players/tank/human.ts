import { attempt, Failure, InputError } from "../../lib/common/errors.ts";
import { wordsOf } from "../../lib/common/words.ts";
import { renderArena } from "../../lib/tank/terminal/arena_screen.ts";
import type { Key } from "../../lib/terminal/keys.ts";
import { LineInput } from "../../lib/terminal/line_input.ts";
import { Screen } from "../../lib/terminal/screen.ts";
import { ahead, DIRECTIONS, distance, Grid, MOVES } from "../../lib/tank/rules/grid.ts";
import { type Step, stepsIn } from "../../lib/tank/rules/move_file.ts";
import { isAlive, type Scene } from "../../lib/tank/rules/scene.ts";
import type { SeatContext } from "../seat.ts";
import { Controls } from "./controls.ts";
import { scriptedTank } from "./script.ts";
import type { TankSeat } from "./seat.ts";

const KEY_HELP = "Arrows turn, then drive. Space fires. One move a second. q quits.";

/** A person at a live map. */
export function screenDriver({ output, stop }: SeatContext): TankSeat {
  const controls = new Controls();
  let scene: Scene;
  let notice = "";

  function onKey(key: Key): void {
    if (key === "q") stop(new Failure("You left the game."));
    controls.wanted = key === " " ? "shoot" : MOVES.find((move) => move === key) ?? controls.wanted;
  }

  const screen = new Screen(output, {
    render: (size) =>
      renderArena(scene, size, scene.phase === "lobby" ? [KEY_HELP, notice] : [KEY_HELP]),
    onKey,
    stop,
  });
  return {
    newPlayer: () => controls,
    display: {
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
export function lineDriver({ output, signal, stop }: SeatContext): TankSeat {
  let steps: Step[] = [];
  let lastReport = "";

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
  const { tanks, you, items, phase } = scene;
  const me = tanks.find(({ seat }) => seat === you);
  if (!me || phase !== "playing") return undefined;
  if (!isAlive(me)) return "Your tank is destroyed.";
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
