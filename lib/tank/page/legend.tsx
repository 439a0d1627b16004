import type { JSX } from "preact";
import { Item, Pool, Stone, Wall } from "./arena.tsx";

const CELL = { x: 0, y: 0 };
const ITEM = { ...CELL, appearedAt: 0, expiresAt: Infinity };

const ENTRIES: readonly [string, JSX.Element][] = [
  ["Water kills", <Pool key="water" cell={CELL} />],
  ["Coins score", <Item key="coins" item={{ ...ITEM, value: 1000 }} now={0} />],
  ["Packs heal", <Item key="pack" item={ITEM} now={0} />],
  ["Bricks break", <Wall key="brick" brick={{ ...CELL, damage: 0 }} />],
  ["Stone blocks", <Stone key="stone" cell={CELL} />],
];

export function Legend(): JSX.Element {
  return (
    <p class="legend">
      {ENTRIES.map(([meaning, picture]) => (
        <span key={meaning}>
          <svg viewBox="0 0 1 1" aria-hidden="true">{picture}</svg>
          {meaning}
        </span>
      ))}
    </p>
  );
}
