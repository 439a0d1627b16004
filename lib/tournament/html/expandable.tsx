import type { ComponentChildren, JSX } from "preact";
import { printable } from "../../common/text.ts";

/** A statement that opens to show blocks of lines, if there are any. */
export function Expandable(
  { blocks, children }: { blocks: readonly (readonly string[])[]; children: ComponentChildren },
): JSX.Element {
  const filled = blocks.filter((lines) => lines.some((line) => line.trim() !== ""));
  if (filled.length === 0) return <p>{children}</p>;
  return (
    <details>
      <summary>{children}</summary>
      {filled.map((lines, n) => <pre key={n}>{lines.map(printable).join("\n")}</pre>)}
    </details>
  );
}
