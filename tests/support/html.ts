/** What a reader sees of some HTML, with one space between its pieces. */
export function textOf(html: string) {
  return html.replace(/<(style|script)\b.*?<\/\1>/gs, "").replace(/<[^>]*>/g, " ").replace(
    /\s+/g,
    " ",
  );
}
