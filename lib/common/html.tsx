import type { ComponentChildren, JSX } from "preact";
import { render } from "preact-render-to-string";
import baseStyle from "./report.css" with { type: "text" };

/** A whole page that loads nothing from anywhere. `style` is ours, and is not escaped. */
export function htmlDocument(
  { title, style }: { title: string; style: string },
  body: JSX.Element,
): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'"
        />
        <title>{title}</title>
        {/* deno-lint-ignore react-no-danger */}
        <style dangerouslySetInnerHTML={{ __html: baseStyle + style }} />
      </head>
      <body>{body}</body>
    </html>
  );
  return `<!DOCTYPE html>\n${render(page)}\n`;
}

/** A table that scrolls by itself on a narrow screen. */
export function ScrollingTable(props: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="scroll" role="region" aria-label={props.label} tabindex={0}>
      <table>{props.children}</table>
    </div>
  );
}
