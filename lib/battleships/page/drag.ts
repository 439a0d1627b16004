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

interface Drag {
  /** The dragged ship, while the pointer is over the board. */
  readonly dragged: Ship | undefined;
  readonly grab: (press: PointerEvent, grip: Grip) => void;
}

/**
 * Drags ships over the board inside `area`, by finger or mouse. `onDrop` gets no ship if the drag
 * ends off the board or is cancelled.
 */
export function useDrag(
  area: RefObject<HTMLElement | null>,
  onDrop: (ship: Ship | undefined) => void,
): Drag {
  const [dragged, setDragged] = useState<Ship>();
  const cancel = useRef<(() => void) | undefined>(undefined);
  useKey("escape", () => cancel.current?.());
  useEffect(() => () => cancel.current?.(), []);

  function grab(press: PointerEvent, { ship, part, onLift }: Grip): void {
    if (!press.isPrimary || press.button !== 0) return;
    const listening = new AbortController();
    let isLifted = false;

    function shipAtPointer(event: PointerEvent): Ship | undefined {
      const cell = cellAt(area.current!.querySelector(".cells")!, event);
      return isOnBoard(cell) ? shipOver(ship, part, cell) : undefined;
    }
    function move(event: PointerEvent): void {
      const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (!isLifted && distance < MIN_DRAG_PIXELS) return;
      if (!isLifted) onLift();
      isLifted = true;
      setDragged(shipAtPointer(event));
    }
    function end(dropped?: Ship): void {
      listening.abort();
      cancel.current = undefined;
      if (!isLifted) return;
      ignoreClickOfThisPress();
      setDragged(undefined);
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
    follow("pointerup", (event) => end(shipAtPointer(event)));
    follow("pointercancel", () => end());
    cancel.current = end;
  }

  return { dragged, grab };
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
