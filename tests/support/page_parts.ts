// Draws parts of a page with no browser. Import it before the parts, which ask about the device.
import { options, toChildArray, type VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { sleep } from "../../lib/common/wait.ts";
import { withReplaced } from "./fake_system.ts";
import { textOf } from "./html.ts";

Object.assign(globalThis, { matchMedia: () => ({ matches: false }) });

type Button = VNode<{ "aria-label"?: string; onClick: (event: object) => void }>;

function labelOf({ props }: Button) {
  return props["aria-label"] ??
    textOf(
      toChildArray(props.children).map((child) =>
        typeof child === "object" ? renderToString(child) : child
      ).join(""),
    ).trim();
}

/** Gives the messages that a page posts during `work`. */
export async function postedDuring(work: () => unknown) {
  const messages: unknown[] = [];
  function fetch(_url: string, { body }: { body: string }) {
    messages.push(JSON.parse(body));
    return Promise.resolve({ text: () => "" });
  }
  await withReplaced(globalThis, { fetch }, async () => {
    await work();
    await sleep(0);
  });
  return messages;
}

export function drawn<Props>(part: VNode<Props>) {
  const buttons: Button[] = [];
  const earlier = options.vnode;
  options.vnode = (node) => {
    if (node.type === "button") buttons.push(node as Button);
    earlier?.(node);
  };
  const html = renderToString(part);
  options.vnode = earlier;
  const labels = buttons.map(labelOf);
  const isCell = (label: string) => /^[A-J]\d/.test(label);
  return {
    html,
    text: textOf(html).trim(),
    cells: labels.filter(isCell),
    buttons: labels.filter((label) => !isCell(label)),
    /** Clicks the last button with each label, and gives the messages that they post. */
    click: (...wanted: string[]) =>
      postedDuring(() =>
        wanted.forEach((label) => buttons[labels.lastIndexOf(label)]!.props.onClick({ detail: 0 }))
      ),
  };
}
