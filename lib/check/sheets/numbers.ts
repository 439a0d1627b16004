// Numbers as spreadsheets write them, in any locale.

/** A number that is not negative. Its last dot or comma is the decimal point. */
export function numberInCell(text: string): number | undefined {
  const plain = text.normalize("NFKC").trim();
  const isGrouped = /^\d{1,3}((,\d{3})+\.\d+|(\.\d{3})+,\d+|([ '’]\d{3})+([.,]\d+)?)$/.test(plain);
  if (!isGrouped && !/^(\d+[.,]?|\d*[.,]\d+)(E[+-]\d+)?$/i.test(plain)) return undefined;
  const value = Number(plain.replace(/[ '’]|[.,](?=.*[.,])/g, "").replace(",", "."));
  return Number.isFinite(value) ? value : undefined;
}

/** The decimal point of the first of these that is a number with one. */
export function decimalPointIn(texts: readonly string[]): string {
  const sample = texts.find((text) => /[.,]\d/.test(text) && numberInCell(text) !== undefined);
  return sample?.match(/[.,](?=[^.,]+$)/)?.[0] ?? ".";
}

/** An ID without what a spreadsheet adds when it takes one for a number, or guards it as text. */
export function plainId(text: string): string {
  const id = text.replace(/^="(.*)"$/, "$1").replace(/^'(?=[\s"]*[\d=+\-@＝＋－＠])/, "");
  const digits = id.normalize("NFKC");
  const isNumber = /^(\d+|[1-9]\d{0,2}([,. '’]\d{3})+)([.,]00?)?$/.test(digits);
  return isNumber ? digits.replace(/[.,]00?$/, "").replace(/\D/g, "") : id.normalize("NFC");
}
