// Reads the times in a download's names, which are in the teacher's language and order.

export interface Time {
  /** Like `2026-03-03 23:40`, or as it was written if it cannot be read for sure. */
  readonly text: string;
  /** Greater for later. */
  readonly order: number;
  /** The same with day and month swapped, where that is possible too. NaN if it is unreadable. */
  readonly otherOrder: number;
}

const LANGUAGES = ("en fr es pt de nl it sv da nb fi is pl cs sk hu ro tr el ru uk bg hr sl et " +
  "lv lt ca eu gl cy ga af id ms ar he hi th ja ko zh").split(" ");

interface Language {
  /** The names of each month. */
  readonly months: readonly string[][];
  readonly morning: string;
  readonly afternoon: string;
}

let languages: readonly Language[] | undefined;

function languageOf(code: string): Language {
  const partOf = (type: string, options: Intl.DateTimeFormatOptions) => {
    const format = new Intl.DateTimeFormat(code, { ...options, calendar: "gregory" });
    return (date: Date) =>
      wordsIn(format.formatToParts(date).find((part) => part.type === type)?.value ?? "").at(-1) ??
        "";
  };
  const styles = [{ month: "long" }, { month: "long", day: "numeric" }, {
    month: "short",
  }] as const;
  const names = styles.map((style) => partOf("month", style));
  const half = partOf("dayPeriod", { hour: "numeric", hour12: true });
  return {
    months: Array.from({ length: 12 }, (_, n) => names.map((name) => name(new Date(2026, n, 15)))),
    morning: half(new Date(2026, 0, 15, 9)),
    afternoon: half(new Date(2026, 0, 15, 15)),
  };
}

/** In lower case and without accents. `p. m.` is one word, and Windows's `Mrz` is spelt out. */
function wordsIn(text: string): string[] {
  return text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize("NFC")
    .replace(/(?<=(?<!\p{L})\p{L})\.\s?(?=\p{L}(?!\p{L}))/gu, "").replace("mrz", "marz")
    .replace(/[年月日]/g, " ").match(/[\p{L}\p{M}]+/gu) ?? [];
}

/** From 1, or 0 if no word is a month's name or the start of one. */
function monthIn(words: readonly string[], { months }: Language): number {
  const numbers = words.map((word) =>
    1 + months.findIndex((names) => names.some((name) => word.length > 2 && name.startsWith(word)))
  );
  // A weekday comes first, and may look like a month.
  return numbers.findLast(Boolean) ?? 0;
}

/** A date without separators is three numbers. */
const spaced = (text: string): string =>
  text.replace(/\b(20\d\d)([01]\d)(\d\d)\b|\b(\d\d)(\d\d)(20\d\d)\b/, "$1$4 $2$5 $3$6");
const numbersIn = (text: string): string[] => spaced(text).match(/\d+/g) ?? [];

/** Whether it has the numbers of a date and a time of day. */
export function isTime(text: string): boolean {
  const numbers = numbersIn(text);
  return numbers.length >= 3 && numbers.join("").length >= 6;
}

/** The language and the order of day and month are those that suit all the dates together. */
export function readTimes(texts: readonly string[]): Time[] {
  const words = [...new Set(texts.flatMap(wordsIn))];
  const known = words.length === 0 ? [] : languages ??= LANGUAGES.map(languageOf);
  const fit = (language: Language) => words.filter((word) => monthIn([word], language)).length;
  const likeliest = known.map((language) => ({ language, fit: fit(language) }))
    .sort((a, b) => b.fit - a.fit).map(({ language }) => language);
  const dates = texts.map((text) => fieldsOf(text, likeliest));

  const open = dates.filter(({ maySwap }) => maySwap);
  const swaps = [false, true].filter((isSwapped) =>
    open.every(({ month, day }) => (isSwapped ? day : month) <= 12)
  );
  // Work for one assignment comes in at about the same time.
  const spread = (isSwapped: boolean) => {
    const orders = open.map((date) => orderOf(date, isSwapped)).sort((a, b) => a - b);
    return (orders.at(-1) ?? 0) - (orders[0] ?? 0);
  };
  swaps.sort((a, b) => spread(a) - spread(b));

  return dates.map((date, n) => {
    // Two downloads in one folder may differ, and then each date speaks for itself.
    const [isSwapped = date.month > 12, other = isSwapped] = date.maySwap ? swaps : [false];
    const order = orderOf(date, isSwapped);
    const isRead = date.month > 0 && Math.max(date.month, date.day) <= 31 &&
      date.year >= 2000 && date.year < 2100 && date.seconds < 24 * 60 * 60;
    const otherOrder = isRead ? orderOf(date, other) : NaN;
    const standard = new Date(order).toJSON()?.slice(0, 16).replace("T", " ");
    return { text: order === otherOrder && standard || texts[n]!, order, otherOrder };
  });
}

interface Fields {
  readonly year: number;
  readonly month: number;
  readonly day: number;
  readonly seconds: number;
  /** Whether the day and month are two numbers before the year, read here with the day first. */
  readonly maySwap: boolean;
}

function fieldsOf(text: string, known: readonly Language[]): Fields {
  const words = wordsIn(text);
  const numbers = numbersIn(text);
  const named = known.map((language) => monthIn(words, language)).find(Boolean);
  const count = named || numbers[1]?.length === 4 ? 2 : 3;
  const isYearFirst = numbers[0]?.length === 4;
  const date = numbers.slice(0, count).map(Number);
  const [year = 0, second = 0, third = 0] = isYearFirst ? date : date.toReversed();
  const [month, day] = count === 2 ? [named ?? 0, second] : [second, third];

  const clock = numbers.slice(count);
  const [hour = 0, minute = 0, extra = 0] =
    (clock.length === 1 ? clock[0]!.split(/(?=(?:\d\d)+$)/) : clock).map(Number);
  // Inside the date, Portuguese's "de" would pass for Hungarian's "a.m.".
  const after = wordsIn(spaced(text).split(/\d+/).slice(count).join(" "));
  const says = (half: "morning" | "afternoon") => known.some((one) => after.includes(one[half]));
  const hours = says("afternoon") ? hour % 12 + 12 : says("morning") && hour === 12 ? 0 : hour;
  const seconds = (hours * 60 + minute) * 60 + extra;
  return {
    year: year < 100 ? 2000 + year : year,
    month,
    day,
    seconds,
    maySwap: count === 3 && !isYearFirst,
  };
}

function orderOf({ year, month, day, seconds }: Fields, isSwapped: boolean): number {
  return Date.UTC(year, (isSwapped ? day : month) - 1, isSwapped ? month : day, 0, 0, seconds) || 0;
}
