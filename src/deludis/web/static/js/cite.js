// A rule, with whose word it is. Every rule on the page is shown through here.

import { h } from "./dom.js";

/** @import { Book, Cited, Entry } from "./types.js" */

/** @param {Pick<Cited, "support" | "label">} rule */
export const support = (rule) => h("span", { class: `support ${rule.support}` }, rule.label);

/** @param {Cited} rule */
export const grounds = (rule) => [
  h("span", { class: "grounds" }, support(rule), " ", rule.why),
  rule.caution && h("span", { class: "caution" }, rule.caution),
];

/** @param {Cited} rule */
export const cited = (rule) =>
  h("p", { class: "rule" }, h("span", { class: "says" }, rule.says), grounds(rule));

/** @param {Entry} entry */
export const notice = (entry) => entry.notice && h("p", { class: "notice" }, entry.notice);

/** @param {{ modelMade: string }} source */
export const modelMade = (source) =>
  source.modelMade && h("p", { class: "small-print" }, source.modelMade);

/**
 * The rules that matter under a reading, by section.
 * @param {Book} book
 */
export function sectionsOf(book) {
  /** @type {Map<string, Cited[]>} */
  const sections = new Map();
  for (const { section, rule } of book.taught) {
    sections.set(section, [...(sections.get(section) ?? []), book.rules[rule]]);
  }
  return [...sections];
}
