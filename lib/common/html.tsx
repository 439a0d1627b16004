import type { JSX } from "preact";
import { render } from "preact-render-to-string";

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
        <style dangerouslySetInnerHTML={{ __html: style }} />
      </head>
      <body>{body}</body>
    </html>
  );
  return `<!DOCTYPE html>\n${render(page)}\n`;
}
