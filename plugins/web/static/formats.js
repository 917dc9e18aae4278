// Dates and lists. Chromium has none for many languages, so the server sends CLDR's patterns for them.

/**
 * @typedef {object} Formats
 * @property {string} day
 * @property {string} moment
 * @property {string[]} MMM
 * @property {string[]} MMMM
 * @property {string[]} periods
 * @property {Record<"2" | "start" | "middle" | "end", string>} list
 */

/** @type {Record<"day" | "moment", Intl.DateTimeFormatOptions>} */
const STYLES = { day: { dateStyle: "long" }, moment: { dateStyle: "medium", timeStyle: "short" } };

/** @param {Date} date @param {"day" | "moment"} style @param {string} locale @param {Formats | null} formats */
export function formatDate(date, style, locale, formats) {
  if (!formats || Intl.DateTimeFormat.supportedLocalesOf(locale).length)
    return date.toLocaleString(locale, STYLES[style]);
  const [month, H] = [date.getMonth(), date.getHours()];
  const period = formats.periods[H < 12 ? 0 : 1];
  /** @type {Record<string, string | number>} */
  const fields = { y: date.getFullYear(), M: month + 1, d: date.getDate(), m: date.getMinutes(), H };
  Object.assign(fields, { MMM: formats.MMM[month], MMMM: formats.MMMM[month], h: H % 12 || 12, a: period, B: period });
  return formats[style].replace(/'(.*?)'|([a-zA-Z])\2*/g, (whole, quoted, letter) =>
    letter ? String(fields[whole] ?? fields[letter]?.toString().padStart(whole.length, "0") ?? "") : quoted || "'",
  );
}

/** @param {string[]} names @param {string} locale @param {Formats | null} formats */
export function formatList(names, locale, formats) {
  if (!formats || names.length < 2 || Intl.ListFormat.supportedLocalesOf(locale).length)
    return new Intl.ListFormat(locale).format(names);
  return names.reduceRight((rest, name, index) => {
    const place = index === names.length - 2 ? (index ? "end" : "2") : index ? "middle" : "start";
    return formats.list[place].replace(/\{([01])\}/g, (_, second) => (second === "1" ? rest : name));
  });
}
