import { locale } from "/web/kit.js";

/**
 * A score as the sheet writes it: one decimal, and a true minus sign.
 * @param {number} score
 */
export const points = (score) => score.toLocaleString(locale, { minimumFractionDigits: 1 }).replace("-", "−");
