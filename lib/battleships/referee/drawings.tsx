import type { JSX } from "preact";
import { attempt, InputError } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import type { Drawings, HeatMap } from "../../tournament/analysis.ts";
import type { GameResult } from "../../tournament/game_result.ts";
import { BOARD_SIZE, COLUMN_LETTERS, formatCell } from "../rules/cell.ts";
import type { Answer } from "../rules/message.ts";
import { cellsOf } from "../rules/ship.ts";
import style from "./drawings.css" with { type: "text" };
import script from "./game_viewer.js" with { type: "text" };
import { parseShots } from "./moves.ts";

/** As many as the style sheet has. */
const SHADES = 5;

export const DRAWINGS: Drawings = { style, script, heatMap, game };

function heatMap({ title, percents }: HeatMap): JSX.Element {
  const most = Math.max(1, ...percents);
  const rows = Array.from(
    { length: BOARD_SIZE },
    (_, y) => percents.slice(y * BOARD_SIZE, (y + 1) * BOARD_SIZE),
  );
  return (
    <table class="board">
      <caption>
        {title} <span class="muted">(% of games)</span>
      </caption>
      <tr>
        <td />
        {[...COLUMN_LETTERS].map((letter) => <th key={letter}>{letter}</th>)}
      </tr>
      {rows.map((row, y) => (
        <tr key={y}>
          <th scope="row">{y + 1}</th>
          {row.map((percent, x) => (
            <td key={x} class={`h${Math.round(SHADES * percent / most)}`}>{percent}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}

/** The script draws the boards when the game is opened, which keeps the page small. */
function game({ moves }: GameResult, names: readonly string[]): JSX.Element {
  const answers = attempt(() => parseShots(moves));
  if (answers instanceof InputError) return <p>This game cannot be shown. {answers.message}</p>;
  return (
    <div
      data-shots={answers.map(formatStep).join(",")}
      data-first={printable(names[0]!)}
      data-second={printable(names[1]!)}
    >
      Stepping through a game needs JavaScript.
    </div>
  );
}

/** `B7 miss`, or `B7 sunk tug B7 B8`. */
function formatStep(answer: Answer): string {
  const wreck = "ship" in answer ? [answer.ship.type, ...cellsOf(answer.ship).map(formatCell)] : [];
  return [formatCell(answer.cell), answer.type, ...wreck].join(" ");
}
