// The card that says who won, and why the game is over.

import { cited } from "../cite.js";
import { button, h } from "../dom.js";
import { sideName, t } from "../words.js";

/** @import { View } from "../types.js" */
/** @import { Moment } from "./table.js" */

/**
 * @param {Moment} moment
 * @param {NonNullable<View["outcome"]>} outcome
 */
export function ending({ book, scene, change }, { winner, says, rule }) {
  const title = winner === "draw" ? t("end.draw") : t("end.wins", { side: sideName(winner) });
  const close = () => {
    card.remove();
    scene.board.keys.focus();
  };
  const card = h(
    "section",
    { class: "ending", "aria-label": title },
    h("h2", {}, title),
    h("p", { class: "reason" }, says),
    cited(book.rules[rule]),
    h(
      "p",
      { class: "actions" },
      button(t("end.again"), () => change({ moves: [], at: null }), { class: "button main" }),
      button(t("end.review"), () => change({ panel: "analyse" })),
      button(t("end.close"), close),
    ),
  );
  return card;
}
