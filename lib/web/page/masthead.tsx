import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";

export function Masthead(props: { title: string; children?: ComponentChildren }): JSX.Element {
  useEffect(() => {
    document.title = props.title;
  }, [props.title]);
  return (
    <header class="masthead">
      <h1>{props.title}</h1>
      <div class="controls">{props.children}</div>
    </header>
  );
}
