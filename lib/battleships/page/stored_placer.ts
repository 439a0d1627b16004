import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from "preact/hooks";
import { Draft } from "../rules/draft.ts";
import { newPlacer, type Placer } from "../rules/placer.ts";
import type { Ship } from "../rules/ship.ts";
import { load, save } from "./stored.ts";

const MAX_SAVED_EDITS = 100;

interface Saved extends Pick<Placer, "held" | "direction"> {
  /** The ships after each edit, oldest first. */
  readonly history: readonly (readonly Ship[])[];
}

function toSaved({ draft, held, direction }: Placer): Saved {
  const history = [];
  let step: Draft | undefined = draft;
  while (step && history.length < MAX_SAVED_EDITS) {
    history.unshift(step.ships);
    step = step.previous;
  }
  return { history, held, direction };
}

function fromSaved({ history: [first, ...later], held, direction }: Saved): Placer {
  const draft = later.reduce((previous, ships) => new Draft(ships, previous), new Draft(first));
  return { draft, held, direction, message: "" };
}

/** A placer that survives a reload, since the program has not seen its ships yet. */
export function useStoredPlacer(
  name: string,
  startingShips?: readonly Ship[],
): [Placer, Dispatch<StateUpdater<Placer>>] {
  const [placer, setPlacer] = useState(() => {
    const saved = load<Saved>(name);
    return saved ? fromSaved(saved) : newPlacer(new Draft(startingShips));
  });
  useLayoutEffect(() => save(name, toSaved(placer)), [placer]);
  return [placer, setPlacer];
}
