import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { boardOf } from "../rules/board.ts";
import { type Cell, sameCell } from "../rules/cell.ts";
import { TUG_RULE } from "../rules/fleet.ts";
import {
  chosen,
  type Placer,
  previewAt,
  previewOf,
  putDown,
  released,
  removed,
  rotated,
  selecting,
  shipUnder,
  undone,
  withDraft,
} from "../rules/placer.ts";
import { cellsOf, DOCKYARD, formatShip, nameOf, sameShip } from "../rules/ship.ts";
import { Random } from "../../common/random.ts";
import { Dockyard } from "./dockyard.tsx";
import { type Landing, useDrag } from "./drag.ts";
import { CLICK, useKey } from "./input.ts";
import { Sea } from "./sea.tsx";
import { ShipArt } from "./ship_art.tsx";
import { Status } from "./status.tsx";
import type { BoardState } from "./state.ts";
import { send } from "./send.ts";
import { useStored } from "./stored.ts";
import { useStoredPlacer } from "./stored_placer.ts";

const OPENING_ADVICE = "Drag ships onto the board, or press Random.";

function adviceFor({ draft, selected, held, direction }: Placer): string {
  if (selected) return `${CLICK} it to turn it, or a cell to move it.`;
  if (held) return `${CLICK} a cell for the ${nameOf(held)}, going ${direction}.`;
  return draft.unplaced.length > 0
    ? "Choose another ship, or start the game."
    : `${CLICK} a ship to change it, or start the game.`;
}

/**
 * A ship stays selected where it is dropped, so that Rotate turns it. One that does not fit goes
 * back to where it was.
 */
function dropped(placer: Placer, landing: Landing | undefined): Placer {
  if (!landing) return released(placer);
  if (landing === "dockyard") return placer.selected ? removed(placer, placer.selected) : placer;
  const next = putDown(placer, landing);
  const selected = next.draft.ships.find((ship) => sameShip(ship, landing));
  return previewOf(placer, landing).fits ? { ...next, selected } : next;
}

export function PlacementScreen({ state }: { state: BoardState }): JSX.Element {
  const { view, notice, layoutSeed, startingShips } = state;
  const [placer, setPlacer] = useStoredPlacer(`placer ${layoutSeed}`, startingShips);
  const [rolls, setRolls] = useStored(`rolls ${layoutSeed}`, 0);
  const [pointed, setPointed] = useState<Cell>();
  const table = useRef<HTMLDivElement>(null);
  const { landing, grab } = useDrag(table, (place) => setPlacer((old) => dropped(old, place)));
  const dragged = landing === "dockyard" ? undefined : landing;
  const { draft, selected } = placer;
  const preview = dragged ? previewOf(placer, dragged) : pointed && previewAt(placer, pointed);

  useKey("r", () => {
    if (!landing) setPlacer(rotated);
  });
  useKey("escape", () => setPlacer(released));

  function press(event: PointerEvent, cell: Cell): void {
    const ship = shipUnder(placer, cell);
    if (!ship) return;
    const part = cellsOf(ship).findIndex((other) => sameCell(other, cell));
    grab(event, { ship, part, onLift: () => setPlacer((old) => selecting(old, ship)) });
  }

  function roll(): void {
    const random = new Random(layoutSeed).fork(rolls);
    setRolls(rolls + 1);
    setPlacer(withDraft(placer, draft.rolled(random), "Placed all six at random."));
  }

  function remove(): void {
    setPlacer(
      selected ? removed(placer, selected) : withDraft(placer, draft.cleared(), "Cleared."),
    );
  }

  async function start(): Promise<void> {
    const refusal = await send({ type: "place", ships: draft.ships.map(formatShip) });
    if (refusal) setPlacer((old) => ({ ...old, message: refusal }));
  }

  return (
    <>
      <Status
        view={view}
        lines={[placer.message || OPENING_ADVICE, adviceFor(placer)]}
        notice={notice}
      />
      <div class="table placing" ref={table}>
        <section class="side panel chart" data-repeatable={selected && ""}>
          <h2>Your fleet</h2>
          <Sea
            label="Your fleet"
            board={boardOf({ ...view, ships: draft.ships }, "you")}
            selected={selected}
            onChoose={(cell) => setPlacer((old) => chosen(old, cell))}
            onPress={press}
            onPoint={setPointed}
          >
            {preview && <ShipArt ship={preview.ship} look={preview.fits ? "fits" : "blocked"} />}
          </Sea>
        </section>
        <section class={`side panel tools ${landing === "dockyard" ? "target" : ""}`}>
          <h2>Dockyard</h2>
          <Dockyard placer={placer} onChange={setPlacer} onGrab={grab} />
          <div class="controls">
            <button
              type="button"
              data-repeatable
              aria-keyshortcuts="R"
              onClick={() => setPlacer(rotated)}
            >
              Rotate <kbd aria-hidden="true">R</kbd>
            </button>
            <button type="button" data-repeatable onClick={roll}>Random</button>
            <button type="button" data-repeatable onClick={() => setPlacer(undone)}>Undo</button>
            <button type="button" onClick={remove}>{selected ? "Remove" : "Clear"}</button>
          </div>
          <p id="tug-rule" class="aside">
            {TUG_RULE} You may leave other ships out; your opponent is not told which.
          </p>
          <button type="button" class="primary wide" aria-describedby="tug-rule" onClick={start}>
            Start the game <small>with {draft.ships.length} of {DOCKYARD.length} ships</small>
          </button>
        </section>
      </div>
    </>
  );
}
