import type { JSX } from "preact";
import { printable } from "../../common/text.ts";

/** A name is wrapped and never cut, since two may differ anywhere. */
export function Name({ name }: { name: string }): JSX.Element {
  return <bdi>{printable(name)}</bdi>;
}

/** `row` is the entrant's place in the list of standings. */
export function sectionId(row: number): string {
  return `entrant-${row + 1}`;
}

export function NameLink({ name, row }: { name: string; row: number }): JSX.Element {
  return <a href={`#${sectionId(row)}`} dir="auto">{printable(name)}</a>;
}

/** The first cell of a row, which stays in view while the rest scroll. */
export function RowName(props: { label: string; name: string; row: number }): JSX.Element {
  return (
    <th scope="row" class="name">
      <div>
        <span>{props.label}</span>
        <NameLink name={props.name} row={props.row} />
      </div>
    </th>
  );
}
