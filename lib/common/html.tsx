import { createHash } from "node:crypto";
import type { ComponentChildren, JSX } from "preact";
import { render } from "preact-render-to-string";
import baseStyle from "./report.css" with { type: "text" };

/** A whole page that loads nothing from anywhere. `style` and `script` are ours, and not escaped. */
export function htmlDocument(
  { title, style, script }: { title: string; style: string; script?: string },
  body: JSX.Element,
): string {
  // A browser hashes the script after it has made its line ends alike.
  const code = script?.replaceAll("\r\n", "\n");
  const policy = [
    "default-src 'none'",
    "style-src 'unsafe-inline'",
    ...code ? [`script-src 'sha256-${createHash("sha256").update(code).digest("base64")}'`] : [],
  ];
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta
          http-equiv="Content-Security-Policy"
          content={policy.join("; ")}
        />
        <title>{title}</title>
        {/* deno-lint-ignore react-no-danger */}
        <style dangerouslySetInnerHTML={{ __html: baseStyle + style }} />
        {/* deno-lint-ignore react-no-danger */}
        {code && <script type="module" dangerouslySetInnerHTML={{ __html: code }} />}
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
