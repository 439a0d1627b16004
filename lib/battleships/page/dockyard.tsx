import type { JSX } from "preact";
import { holding, type Placer, released, selecting } from "../rules/placer.ts";
import { DOCKYARD, lengthOf, nameOf, shipAt } from "../rules/ship.ts";
import type { Grip } from "./drag.ts";
import { ShipIcon } from "./ship_art.tsx";

interface Props {
  readonly placer: Placer;
  readonly onChange: (placer: Placer) => void;
  readonly onGrab: (press: PointerEvent, grip: Grip) => void;
}

/** The six ships. The one that the next choice of a cell puts down is shown pressed. */
export function Dockyard({ placer, onChange, onGrab }: Props): JSX.Element {
  const { draft, held, direction, selected } = placer;
  const entries = DOCKYARD.map((type, index) => {
    const placed = draft.ships.filter((ship) => ship.type === type);
    return { type, ship: placed[index - DOCKYARD.indexOf(type)] };
  });
  const pressed = entries.findIndex(({ type, ship }) =>
    selected ? ship === selected : !ship && type === held
  );
  return (
    <ul class="dockyard">
      {entries.map(({ type, ship }, index) => {
        const taken = ship ? selecting(placer, ship) : holding(placer, type);
        const grip: Grip = {
          ship: ship ?? shipAt(type, { x: 0, y: 0, direction }),
          part: Math.floor((lengthOf(type) - 1) / 2),
          onLift: () => onChange(taken),
        };
        return (
          <li key={index}>
            <button
              type="button"
              class={ship ? "placed" : ""}
              aria-pressed={index === pressed}
              onClick={() => onChange(ship && ship === selected ? released(placer) : taken)}
              onPointerDown={(press) => onGrab(press, grip)}
            >
              <span>
                {nameOf(type)} <small>{ship ? "placed" : `${lengthOf(type)} cells`}</small>
              </span>
              <ShipIcon type={type} />
            </button>
          </li>
        );
      })}
    </ul>
  );
}
