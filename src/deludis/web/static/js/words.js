// Filling in the interface's texts.

import { language, text } from "../text.js";

/** @typedef {keyof typeof text} Key */
/** @import { Side } from "./types.js" */

const plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(language, { maximumFractionDigits: 1 });

/**
 * @param {Key} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  /** @type {string | Record<string, string>} */
  const entry = text[key];
  const form =
    typeof entry === "string"
      ? entry
      : (entry[plurals.select(Number(values.count))] ?? entry.other);
  return form.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/** @param {Side} side */
export const sideName = (side) => t(`side.${side}`);

/** @param {number} number */
export const signed = (number) =>
  number.toLocaleString(language, { maximumFractionDigits: 1, signDisplay: "exceptZero" });

/**
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} [type]
 */
export const listed = (items, type = "conjunction") =>
  new Intl.ListFormat(language, { type }).format(items);

/** @param {string} pages */
export const paged = (pages) => t(/^\w+$/.test(pages) ? "home.page" : "home.pages", { pages });
