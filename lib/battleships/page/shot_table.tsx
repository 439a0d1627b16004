import type { JSX, Ref } from "preact";
import { formatCell } from "../rules/cell.ts";
import type { Answer } from "../rules/message.ts";
import type { Names } from "../rules/narration.ts";
import { narrateShotReview, type Review, type ShotReview } from "../rules/review.ts";
import { nameOf } from "../rules/ship.ts";
import { otherSide } from "../rules/side.ts";
import type { GameView } from "../rules/view.ts";

interface Props {
  readonly view: GameView;
  readonly review: Review;
  readonly names?: Names;
  readonly panel: Ref<HTMLElement>;
}

/** Every shot so far with its review: a row for each turn, and a column for each side. */
export function ShotTable({ view, review, names, panel }: Props): JSX.Element {
  const { first = "you" } = view;
  const sides = [first, otherSide(first)];
  const answers = { you: view.shots, opponent: view.opponentShots };
  const headings = names ?? { you: "You", opponent: "They" };
  return (
    <section class="shots panel" aria-label="Every shot" ref={panel}>
      <table>
        <thead>
          <tr>
            <th scope="col">Turn</th>
            {sides.map((side) => <th key={side} scope="col">{headings[side]}</th>)}
          </tr>
        </thead>
        <tbody>
          {answers[first].map((_, turn) => (
            <tr key={turn}>
              <th scope="row">{turn + 1}</th>
              {sides.map((side) => (
                <Shot key={side} answer={answers[side][turn]} verdict={review[side][turn]} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Shot({ answer, verdict }: { answer?: Answer; verdict?: ShotReview }): JSX.Element {
  if (!answer || !verdict) return <td />;
  const result = "ship" in answer ? `${nameOf(answer.ship.type)} sunk` : answer.type;
  return (
    <td>
      <span class={answer.type}>{`${formatCell(answer.cell)}: ${result} `}</span>
      <small class={verdict.waste && "wasted"}>{narrateShotReview(verdict)}</small>
    </td>
  );
}
