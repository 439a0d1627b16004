import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { inCheckout } from "./support/files.ts";

const PAGES = ["README.md", ...readdirSync(inCheckout("docs")).map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md")).map(inCheckout);

const proseOf = (path: string) => Deno.readTextFileSync(path).replace(/```[^]*?```/g, "");

/** As GitHub makes them from the headings. */
const anchorsIn = (path: string) =>
  Array.from(
    proseOf(path).matchAll(/^#+ (.*)$/gm),
    ([, title]) => title!.toLowerCase().replace(/[^\p{L}\d _-]/gu, "").replaceAll(" ", "-"),
  );

const LINKS = PAGES.flatMap((page) =>
  Array.from(
    proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ([, file, anchor]) => ({ page, to: file ? join(dirname(page), file) : page, anchor }),
  )
);

Deno.test("every link in the manual leads to a file and a heading", () => {
  assert.ok(LINKS.length > 100);
  assert.deepEqual(
    LINKS.filter(({ to, anchor }) =>
      !existsSync(to) || (anchor && !anchorsIn(to).includes(anchor))
    ),
    [],
  );
});

Deno.test("the README links to every page of the manual", () => {
  const linked = LINKS.filter(({ page }) => page === PAGES[0]).map(({ to }) => to);
  assert.deepEqual(PAGES.slice(1).filter((page) => !linked.includes(page)), []);
});
