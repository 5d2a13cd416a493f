// What stands beside the board: the game's name, its panels, and its papers.

import { addressOf } from "../address.js";
import { tool } from "../board/tools.js";
import { modelMade, notice } from "../cite.js";
import { announce, button, h, refill } from "../dom.js";
import { LESSONS } from "../lessons.js";
import { downloadButton, openButton } from "../records.js";
import { t } from "../words.js";
import { Analyser } from "./analyse.js";
import { moveList } from "./moves.js";
import { readings, rules } from "./readings.js";
import { drawLots } from "./seats.js";
import { why } from "./why.js";

/** @import { Moment } from "./table.js" */

export class Sidebar {
  #head = h("div", { class: "head" });
  #tabs = h("div", { class: "tabs" });
  #panel = h("div", { class: "panel", tabindex: 0, role: "group" });
  #moves = h("div", { class: "moves-place" });
  #analyser = new Analyser();
  #open = "";
  #lots = "";
  element = h(
    "section",
    { class: "sidebar", "aria-label": t("panel.name") },
    this.#head,
    this.#tabs,
    this.#panel,
    this.#moves,
  );

  /** @param {Moment} moment */
  show(moment) {
    const { site, link } = moment;
    const names = {
      game: t("panel.game"),
      readings: t(site.idle ? "panel.rules" : "panel.readings"),
      analyse: t("panel.analyse"),
    };
    const open = link.panel === "readings" || link.panel === "analyse" ? link.panel : "game";
    const tabs = Object.entries(names).map(([name, label]) =>
      button(label, () => moment.change({ panel: name === "game" ? "" : name }, "replace"), {
        class: "tab",
        "aria-pressed": String(name === open),
      }),
    );
    refill(this.#head, this.#heading(moment));
    refill(this.#tabs, tabs);
    refill(this.#panel, this.#contents(open, moment), modelMade(moment.book));
    this.#panel.ariaLabel = names[open];
    if (open !== this.#open || open === "game") this.#panel.scrollTop = 0;
    this.#open = open;
    moveList(this.#moves, open === "readings" ? null : moment);
  }

  /** @param {Moment} moment */
  #heading(moment) {
    const { book, link, view, change } = moment;
    const flip = tool("flip", () => change({ flip: !link.flip }, "replace"));
    flip.dataset.key = "flip";
    const lots = () => {
      this.#lots = drawLots(moment);
      announce(this.#lots);
    };
    const afresh = () => {
      this.#lots = "";
      change({ moves: [], at: null, position: null });
    };
    if (view.at > 1) this.#lots = "";
    const changes = book.changes.join(", ");
    return [
      h("div", { class: "title" }, h("h1", {}, book.title), flip),
      notice(book),
      changes && h("p", { class: "notice" }, t("game.changed", { changes })),
      h(
        "p",
        { class: "actions" },
        button(t("game.new"), afresh),
        button(t("game.lots"), lots),
        Object.hasOwn(LESSONS, book.name) &&
          h(
            "a",
            { class: "button", href: addressOf("learn", { game: book.name }) },
            t("game.learn"),
          ),
      ),
      this.#lots && h("p", { class: "lots" }, this.#lots),
    ];
  }

  /**
   * @param {string} open
   * @param {Moment} moment
   */
  #contents(open, moment) {
    const { site, book, link } = moment;
    if (open === "analyse") return this.#analyser.show(moment);
    if (open === "readings") return site.idle ? rules(book) : readings(moment);
    const sheet = addressOf("sheet", { game: link.game, set: link.set });
    const papers =
      !site.idle &&
      h(
        "p",
        { class: "actions papers" },
        downloadButton(link),
        openButton(site),
        h("a", { class: "button", href: sheet }, t("game.sheet")),
      );
    return [...why(moment), papers];
  }
}
