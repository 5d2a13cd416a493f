// The open points of a game, each with its answers and the evidence for them.

import { ask, orShow } from "../api.js";
import { cited, grounds, sectionsOf, support } from "../cite.js";
import { button, h, refill } from "../dom.js";
import { t } from "../words.js";

/** @import { Book, Option } from "../types.js" */
/** @import { Moment } from "./table.js" */

/** @param {Book} book */
function supports(book) {
  const meanings = Object.entries(book.supports).map(([name, meaning]) =>
    h("p", { class: "grounds" }, support({ support: name, label: name }), " ", meaning),
  );
  return h("details", {}, h("summary", {}, t("readings.supports")), meanings);
}

/** @param {Book} book */
function taught(book) {
  const sections = sectionsOf(book);
  if (book.facts.length) sections.unshift([t("readings.facts"), book.facts]);
  return sections.flatMap(([title, all]) => [h("h2", {}, title), ...all.map(cited)]);
}

/**
 * The rules alone, where they may not be changed.
 * @param {Book} book
 */
export const rules = (book) => [...taught(book), supports(book)];

/**
 * @param {Moment} moment
 * @param {Option} option
 */
function question({ link, signal, change }, { name, question, chosen, idle, values }) {
  const problem = h("div", { role: "alert" });

  /** @param {string} value */
  async function choose(value) {
    const set = [...link.set.filter((each) => !each.startsWith(`${name}=`)), `${name}=${value}`];
    await ask("rules", { game: link.game, set }, signal); // some combinations are refused
    change({ set, moves: [], at: null, position: null });
  }

  const refuse = orShow((says) => {
    refill(problem, h("p", { class: "problem" }, says));
    for (const input of fieldset.querySelectorAll("input")) input.checked = input.value === chosen;
  });
  const answers = values.map((each) =>
    h(
      "label",
      { class: "answer" },
      h("input", {
        type: "radio",
        name,
        value: each.value,
        checked: each.value === chosen,
        "data-key": `${name}=${each.value}`,
        onchange: () => choose(each.value).catch(refuse),
      }),
      h(
        "span",
        { class: "rule" },
        h("span", { class: "says" }, each.says),
        grounds(each),
        h("code", {}, `${name}=${each.value}`, each.usual && ` · ${t("readings.usual")}`),
      ),
    ),
  );
  const fieldset = h(
    "fieldset",
    {},
    h("legend", {}, question),
    idle && h("p", { class: "aside" }, t("readings.idle")),
    answers,
    problem,
  );
  return fieldset;
}

/** @param {Moment} moment */
export function readings(moment) {
  const { book, change } = moment;
  if (!book.options.length)
    return [h("p", { class: "aside" }, t("readings.closed")), ...rules(book)];
  const reset = () => change({ set: [], moves: [], at: null, position: null });
  return [
    h("p", { class: "aside" }, t("readings.lead")),
    book.changes.length > 0 && button(t("readings.reset"), reset),
    h("details", {}, h("summary", {}, t("readings.all")), taught(book)),
    supports(book),
    ...book.options.map((option) => question(moment, option)),
  ];
}
