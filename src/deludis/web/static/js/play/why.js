// The last moves in words, each with the rules that made it so.

import { cited } from "../cite.js";
import { h } from "../dom.js";
import { sideName, t } from "../words.js";

/** @import { Book, Told } from "../types.js" */
/** @import { Moment } from "./table.js" */

/**
 * @param {Book} book
 * @param {Told} told
 * @param {boolean} latest the latest move shows its last rule at once
 */
function explained(book, { number, side, move, says, rules }, latest) {
  const folded = (latest ? rules.slice(0, -1) : rules).map((rule) => cited(book.rules[rule]));
  const summary = t(latest ? "why.more" : "why.rules", { count: folded.length });
  return h(
    "div",
    { class: "told" },
    h("h3", {}, t("why.move", { number, side: sideName(side), move })),
    h("p", { class: "account" }, says),
    latest && cited(book.rules[rules[rules.length - 1]]),
    folded.length > 0 && h("details", {}, h("summary", {}, summary), folded),
  );
}

/** @param {Moment} moment */
export function why({ book, view }) {
  const told = view.told.map((each, index) => explained(book, each, index === 0));
  const opening = [h("p", {}, book.summary), h("p", { class: "aside" }, t("why.none"))];
  return [h("h2", {}, t("why.title")), ...(told.length ? told : opening)];
}
