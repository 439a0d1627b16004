// Source without what is easy to change: names, strings, comments, layout, braces and modifiers.
import type { Parser, SyntaxNodeRef } from "@lezer/common";

export interface Token {
  readonly word: string;
  /** Offsets in the file's text. */
  readonly from: number;
  readonly to: number;
}

const SKIPPED_NODE = new RegExp(
  "Comment$|Annotation$|^(Modifiers|Throws|TypeDef|Decorator|PreprocDirective|UsingDeclaration|" +
    "PackageDeclaration|ImportDeclaration|ImportStatement)$",
);
const STRING_NODE = /String|^(TextBlock|Char(acter)?Literal)$/;
const NAME_NODE = /(Name|Identifier|Definition|Label)$/;
const SKIPPED_WORDS = new Set(["", "{", "}", ";"]);
/** NetBeans writes much the same code for everyone's windows. */
const FORM_CODE = { start: "//GEN-BEGIN:initComponents", end: "//GEN-END:initComponents" };

export function tokensOf(text: string, parser: Parser): Token[] {
  const tokens: Token[] = [];
  const formStart = text.indexOf(FORM_CODE.start);
  const formEnd = formStart < 0 ? -1 : text.indexOf(FORM_CODE.end, formStart);
  // A node is a leaf if it is left before another is entered.
  let isLeaf = false;
  parser.parse(text).iterate({
    enter(node: SyntaxNodeRef): boolean {
      const { name, from, to } = node;
      isLeaf = false;
      if (SKIPPED_NODE.test(name) || (from > formStart && to < formEnd)) return false;
      if (STRING_NODE.test(name)) {
        if (!isDocstring(node)) tokens.push({ word: "<string>", from, to });
        return false;
      }
      isLeaf = true;
      return true;
    },
    leave({ name, type, from, to }: SyntaxNodeRef): void {
      if (!isLeaf) return;
      isLeaf = false;
      const source = text.slice(from, to).trim();
      const isName = NAME_NODE.test(name) || (type.isError && /^\w+$/.test(source));
      if (SKIPPED_WORDS.has(source) || type.isTop) return;
      tokens.push({ word: isName ? "<name>" : source, from, to });
    },
  });
  return tokens;
}

function isDocstring(string: SyntaxNodeRef): boolean {
  return string.matchContext(["ExpressionStatement"]);
}
