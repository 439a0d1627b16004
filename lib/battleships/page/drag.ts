import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { BOARD_SIZE, type Cell, isOnBoard } from "../rules/cell.ts";
import { shipOver } from "../rules/placer.ts";
import type { Ship } from "../rules/ship.ts";
import { useKey } from "./input.ts";

/** A press that moves less than this is a click. */
const MIN_DRAG_PIXELS = 10;

export interface Grip {
  readonly ship: Ship;
  /** Which of the ship's cells is under the pointer. */
  readonly part: number;
  /** Called once the press has become a drag. */
  readonly onLift: () => void;
}

/** The dragged ship as it would lie on the board, or the dockyard if it is being taken back. */
export type Landing = Ship | "dockyard";

interface Drag {
  /** Where the dragged ship would land if it were let go now. */
  readonly landing: Landing | undefined;
  readonly grab: (press: PointerEvent, grip: Grip) => void;
}

/**
 * Drags ships between the board and the dockyard inside `area`, by finger or mouse. `onDrop` gets
 * nothing if the drag ends anywhere else, or is cancelled.
 */
export function useDrag(
  area: RefObject<HTMLElement | null>,
  onDrop: (landing: Landing | undefined) => void,
): Drag {
  const [landing, setLanding] = useState<Landing>();
  const cancel = useRef<(() => void) | undefined>(undefined);
  useKey("escape", () => cancel.current?.());
  useEffect(() => {
    // Otherwise Chrome takes a quick drag for a fling, and spends the next tap on stopping it.
    area.current?.addEventListener("touchmove", (event) => {
      if (cancel.current && event.cancelable) event.preventDefault();
    }, { passive: false });
    return () => cancel.current?.();
  }, []);

  const cellUnder = (event: PointerEvent): Cell =>
    cellAt(area.current!.querySelector(".cells")!, event);

  function grab(press: PointerEvent, { ship, part, onLift }: Grip): void {
    if (!press.isPrimary || press.button !== 0) return;
    const listening = new AbortController();
    let isLifted = false;
    // A finger that slips within the dockyard takes nothing off the board.
    let hasBeenOnBoard = isOnBoard(cellUnder(press));

    function landingAt(event: PointerEvent): Landing | undefined {
      const cell = cellUnder(event);
      hasBeenOnBoard ||= isOnBoard(cell);
      if (isOnBoard(cell)) return shipOver(ship, part, cell);
      const under = document.elementFromPoint(event.clientX, event.clientY);
      return hasBeenOnBoard && under?.closest(".tools") ? "dockyard" : undefined;
    }
    function move(event: PointerEvent): void {
      const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (!isLifted && distance < MIN_DRAG_PIXELS) return;
      if (!isLifted) onLift();
      isLifted = true;
      setLanding(landingAt(event));
    }
    function end(dropped?: Landing): void {
      listening.abort();
      cancel.current = undefined;
      if (!isLifted) return;
      ignoreClickOfThisPress();
      setLanding(undefined);
      onDrop(dropped);
    }
    function follow(
      type: "pointermove" | "pointerup" | "pointercancel",
      act: (event: PointerEvent) => void,
    ): void {
      addEventListener(type, (event) => {
        if (event.pointerId === press.pointerId) act(event);
      }, { signal: listening.signal });
    }

    follow("pointermove", move);
    follow("pointerup", (event) => end(landingAt(event)));
    follow("pointercancel", () => end());
    cancel.current = end;
  }

  return { landing, grab };
}

function cellAt(board: Element, { clientX, clientY }: PointerEvent): Cell {
  const { left, top, width, height } = board.getBoundingClientRect();
  return {
    x: Math.floor(BOARD_SIZE * (clientX - left) / width),
    y: Math.floor(BOARD_SIZE * (clientY - top) / height),
  };
}

/** A drag that ends near where it began also makes a click. */
function ignoreClickOfThisPress(): void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("click", (event) => {
    if (event.detail > 0) event.stopPropagation();
    listening.abort();
  }, options);
  addEventListener("pointerdown", () => listening.abort(), options);
}
