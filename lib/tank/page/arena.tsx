import type { JSX } from "preact";
import { type Brick, BRICK_STRENGTH, type Cell } from "../rules/grid.ts";
import { isAlive, type PlacedItem, type Scene, type TankState } from "../rules/scene.ts";
import { useRef } from "preact/hooks";

const keyOf = ({ x, y }: Cell): string => `${x},${y}`;
const at = ({ x, y }: Cell): string => `translate(${x + 0.5} ${y + 0.5})`;
const moveTo = ({ x, y }: Cell): string => `translate(${x + 0.5}px, ${y + 0.5}px)`;

/** The map, in units of one cell. CSS transitions carry things from one scene to the next. */
export function Arena({ scene, speed }: { scene: Scene; speed: number }): JSX.Element {
  const { size } = scene;
  const lines = Array.from(
    { length: size - 1 },
    (_, n) => `M${n + 1} 0v${size}M0 ${n + 1}h${size}`,
  );
  // A client only infers bullets, and so moves them once an update.
  const bulletMs = scene.durationMs === undefined ? scene.updateMs : 1000 / scene.bulletSpeed;
  return (
    <svg
      class="arena"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={`The arena, ${size} by ${size}`}
      style={{ "--step": `${0.6 * scene.updateMs / speed}ms`, "--tick": `${bulletMs / speed}ms` }}
    >
      <path class="field-lines" d={lines.join("")} />
      {scene.water.map((cell) => <Pool key={keyOf(cell)} cell={cell} />)}
      {scene.stones.map((cell) => <Stone key={keyOf(cell)} cell={cell} />)}
      {scene.bricks.map((brick) => <Wall key={keyOf(brick)} brick={brick} />)}
      <g>
        {scene.tanks.filter((tank) => !isAlive(tank)).map((tank) => (
          <Tank key={tank.seat} tank={tank} />
        ))}
      </g>
      <g>
        {scene.items.map((item) => (
          <Item
            key={`${keyOf(item)} ${item.appearedAt} ${item.value}`}
            item={item}
            now={scene.now}
          />
        ))}
      </g>
      <g>
        {scene.bullets.map((bullet) => (
          <circle
            key={bullet.id}
            class={`bullet seat-${bullet.owner}`}
            r=".13"
            style={{ transform: moveTo(bullet) }}
          />
        ))}
      </g>
      <g>
        {scene.tanks.filter(isAlive).map((tank) => (
          <Tank key={tank.seat} tank={tank} isYou={tank.seat === scene.you} />
        ))}
      </g>
    </svg>
  );
}

export function Pool({ cell }: { cell: Cell }): JSX.Element {
  return (
    <g class="pool" transform={at(cell)}>
      <rect x="-.5" y="-.5" width="1" height="1" rx=".12" />
      <path d="M-.3-.12q.1-.12.2 0t.2 0t.2 0M-.3.2q.1-.12.2 0t.2 0t.2 0" />
    </g>
  );
}

export function Stone({ cell }: { cell: Cell }): JSX.Element {
  return (
    <g class="stone" transform={at(cell)}>
      <path d="M-.44-.2l.24-.25h.44l.21.3v.4l-.2.2h-.5l-.2-.25z" />
      <path class="facet" d="M-.28-.12l.15-.18h.3l.1.2-.25.16z" />
    </g>
  );
}

/** Each hit knocks out one course of bricks. */
export function Wall({ brick }: { brick: Brick }): JSX.Element {
  return (
    <g class="wall" transform={at(brick)}>
      {Array.from({ length: BRICK_STRENGTH }, (_, course) => {
        const joint = course % 2 === 0 ? 0.56 : 0.28;
        const y = -0.46 + 0.24 * course;
        const d = `M-.46 ${y}h${joint}v.2h${-joint}zM${joint - 0.42} ${y}H.46v.2H${joint - 0.42}z`;
        return <path key={course} class={course < brick.damage ? "rubble" : ""} d={d} />;
      })}
    </g>
  );
}

export function Item({ item, now }: { item: PlacedItem; now: number }): JSX.Element {
  return (
    <g transform={at(item)} opacity={item.expiresAt - now < 3000 ? 0.55 : 1}>
      {item.value === undefined
        ? (
          <g class="item pack">
            <rect x="-.34" y="-.34" width=".68" height=".68" rx=".14" />
            <path d="M-.2 0h.4M0-.2v.4" />
          </g>
        )
        : (
          <g class="item pile">
            <circle r=".42" />
            <text y=".11">{(item.value / 1000).toFixed(item.value < 9950 ? 1 : 0)}k</text>
          </g>
        )}
    </g>
  );
}

function Tank({ tank, isYou }: { tank: TankState; isYou?: boolean }): JSX.Element {
  // The angle accumulates, so that a turn from west to north is not drawn the long way round.
  const angle = useRef(90 * tank.direction);
  angle.current += ((90 * tank.direction - angle.current) % 360 + 540) % 360 - 180;
  return (
    <g
      class={`tank ${isAlive(tank) ? `seat-${tank.seat}` : "destroyed"}`}
      style={{ transform: moveTo(tank) }}
    >
      {isYou && <circle class="halo" r=".68" />}
      <g class="chassis" style={{ transform: `rotate(${angle.current}deg)` }}>
        <path class="tracks" d="M-.46-.42h.2v.86h-.2zM.26-.42h.2v.86h-.2z" />
        <rect class="body" x="-.32" y="-.34" width=".64" height=".74" rx=".1" />
        <path class="barrel" d="M0 0v-.6" />
        <circle class="turret" r=".24" />
      </g>
      <text y=".11">{tank.seat + 1}</text>
    </g>
  );
}
