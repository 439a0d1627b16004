import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { boardOf } from "../rules/board.ts";
import type { Cell } from "../rules/cell.ts";
import { Draft } from "../rules/draft.ts";
import { hasTug, TUG_RULE } from "../rules/fleet.ts";
import {
  chosen,
  holding,
  newPlacer,
  pickedUp,
  type Placer,
  previewAt,
  rotated,
  withDraft,
} from "../rules/placer.ts";
import { DOCKYARD, formatShip, lengthOf, nameOf, parseShip } from "../rules/ship.ts";
import { Random } from "../../common/random.ts";
import { Sea } from "./sea.tsx";
import { ShipArt, ShipIcon } from "./ship_art.tsx";
import { Status } from "./status.tsx";
import type { BoardState } from "./state.ts";
import { send } from "./send.ts";

const OPENING_ADVICE = "Choose a cell for each ship that you want, or place them at random.";

/** The ships placed so far survive a reload, since the program has not seen them yet. */
function restoreDraft(key: string): Draft {
  const saved: string[] = JSON.parse(sessionStorage.getItem(key) ?? "[]");
  return saved.reduce((draft, ship) => draft.with(parseShip(ship)), new Draft());
}

export function Placement(
  { state: { view, notice, layoutSeed } }: { state: BoardState },
): JSX.Element {
  const [placer, setPlacer] = useState(() => newPlacer(restoreDraft(layoutSeed)));
  const [pointed, setPointed] = useState<Cell>();
  const random = useRef(new Random(layoutSeed)).current;
  const { draft } = placer;
  const preview = pointed && previewAt(placer, pointed);

  useEffect(() => sessionStorage.setItem(layoutSeed, JSON.stringify(draft.ships.map(formatShip))), [
    draft,
  ]);
  useEffect(() => {
    const onKey = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
      if (key.toLowerCase() === "r" && !ctrlKey && !metaKey) setPlacer(rotated);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const edit = (change: (draft: Draft) => Draft, message: string) => (): void =>
    setPlacer((old) => withDraft(old, change(old.draft), message));

  async function start(): Promise<void> {
    const refusal = await send({ type: "place", ships: draft.ships.map(formatShip) });
    if (refusal) setPlacer((old) => ({ ...old, message: refusal }));
  }

  return (
    <>
      <Status view={view} lines={[placer.message || OPENING_ADVICE, notice]} />
      <div class="table placing">
        <section class="side panel">
          <h2>Your fleet</h2>
          <Sea
            label="Your fleet"
            board={boardOf({ ...view, ships: draft.ships }, "you")}
            onChoose={(cell) => setPlacer((old) => chosen(old, cell))}
            onPoint={setPointed}
          >
            {preview && <ShipArt ship={preview.ship} look={preview.fits ? "fits" : "blocked"} />}
          </Sea>
        </section>
        <section class="side panel">
          <h2>Dockyard</h2>
          <div class="controls">
            <button type="button" aria-keyshortcuts="R" onClick={() => setPlacer(rotated)}>
              Rotate: {placer.direction} <kbd aria-hidden="true">R</kbd>
            </button>
            <button
              type="button"
              onClick={edit((old) => old.rolled(random), "Placed all six at random.")}
            >
              Random
            </button>
            <button type="button" onClick={edit((old) => old.undone(), "Undone.")}>Undo</button>
            <button type="button" onClick={edit((old) => old.cleared(), "Cleared.")}>Clear</button>
          </div>
          <Dockyard placer={placer} onChange={setPlacer} />
          <p id="tug-rule" class="aside">
            {hasTug(draft.ships)
              ? "You may leave ships out; your opponent is not told which."
              : `${TUG_RULE} The other ships are up to you.`}
          </p>
          <button
            type="button"
            class="primary wide"
            aria-describedby="tug-rule"
            onClick={start}
          >
            Start the game
          </button>
        </section>
      </div>
    </>
  );
}

function Dockyard(props: { placer: Placer; onChange: (placer: Placer) => void }): JSX.Element {
  const { placer, onChange } = props;
  const entries = DOCKYARD.map((type, index) => {
    const placed = placer.draft.ships.filter((ship) => ship.type === type);
    return { type, ship: placed[index - DOCKYARD.indexOf(type)] };
  });
  const heldIndex = entries.findIndex(({ type, ship }) => !ship && type === placer.held);
  return (
    <ul class="dockyard">
      {entries.map(({ type, ship }, index) => (
        <li key={index}>
          <button
            type="button"
            class={ship ? "placed" : ""}
            aria-pressed={index === heldIndex}
            onClick={() => onChange(ship ? pickedUp(placer, ship) : holding(placer, type))}
          >
            <span>
              {nameOf(type)} <small>{ship ? "placed" : `${lengthOf(type)} cells`}</small>
            </span>
            <ShipIcon type={type} />
          </button>
        </li>
      ))}
    </ul>
  );
}
