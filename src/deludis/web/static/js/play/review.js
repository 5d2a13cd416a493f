// The graph of a game, with its mistakes marked.

import { ask, formOf, orShow } from "../api.js";
import { button, h, refill, svg } from "../dom.js";
import { sideName, t } from "../words.js";

/** @import { Judged } from "../types.js" */
/** @import { Moment } from "./table.js" */

const [WIDTH, HEIGHT, MARGIN] = [340, 150, 18];

/**
 * @param {Moment} moment
 * @param {Judged[]} judged
 */
function graph({ view, change }, judged) {
  const count = view.history.length;
  const most = Math.ceil(Math.max(2, ...judged.map(({ lead }) => Math.abs(lead))));
  const x = (/** @type {number} */ at) => 6 + (at / count) * (WIDTH - 12);
  const y = (/** @type {number} */ lead) => HEIGHT / 2 - (lead / most) * (HEIGHT / 2 - MARGIN - 4);
  const points = judged.map(({ lead }, index) => `${x(index + 1)},${y(lead)}`).join(" ");
  const marks = judged.map(({ lead, mark }, index) => {
    const [cx, cy] = [x(index + 1), y(lead)];
    if (mark === "mistake") return svg("circle", { class: mark, cx, cy, r: 3.5 });
    return mark && svg("path", { class: mark, d: `M${cx} ${cy - 5.5}l5.5 5.5-5.5 5.5-5.5-5.5z` });
  });
  const ahead = (/** @type {"south" | "north"} */ side) =>
    t("graph.ahead", { side: sideName(side), count: most });
  const picture = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": t("graph.label", { count }),
    },
    svg("polygon", { points: `${x(0)},${y(0)} ${points} ${x(judged.length)},${y(0)}` }),
    svg("line", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
    svg("line", { class: "now", x1: x(view.at), x2: x(view.at), y1: 0, y2: HEIGHT }),
    svg("polyline", { points }),
    marks,
    svg("text", { x: 6, y: 14 }, ahead("south")),
    svg("text", { x: 6, y: HEIGHT - 5 }, ahead("north")),
  );
  picture.addEventListener("click", ({ clientX }) => {
    const { left, width } = picture.getBoundingClientRect();
    const across = (((clientX - left) / width) * WIDTH - x(0)) / (x(count) - x(0));
    change({ at: Math.max(Math.round(across * count), 0) }, "replace");
  });
  return picture;
}

/**
 * Each leads to the moment before it, where the better move can be tried.
 * @param {Moment} moment
 * @param {Judged[]} judged
 */
function mistakes({ view, change }, judged) {
  return judged.flatMap(({ mark, best }, at) => {
    if (!mark) return [];
    const { move, side } = view.history[at];
    const label = t(`graph.${mark}`, { number: at + 1, side: sideName(side), move, best });
    return button(label, () => change({ at }, "replace"), { class: "mistake" });
  });
}

export class Review {
  #game = "";
  /** @type {Judged[]} kept while the same game is stepped through */
  #judged = [];
  #wanted = false;
  #scrolled = 0;

  /** @param {Moment} moment */
  show(moment) {
    const game = JSON.stringify(formOf(moment.link));
    if (game !== this.#game) [this.#game, this.#judged, this.#wanted] = [game, [], false];
    if (!moment.link.moves.length) return null;
    const element = h("div", { class: "review" });
    const start = () => {
      this.#wanted = true;
      const complain = orShow((says) => refill(element, h("p", { class: "problem" }, says)));
      this.#judge(moment, element).catch(complain);
    };
    if (this.#wanted || moment.view.outcome) start();
    else refill(element, button(t("graph.start"), start));
    return element;
  }

  /**
   * @param {Moment} moment
   * @param {HTMLElement} element
   */
  async #judge(moment, element) {
    const judged = this.#judged;
    const count = moment.link.moves.length;
    for (;;) {
      const done = judged.length;
      const found = mistakes(moment, judged);
      const list = h("div", { class: "mistakes" }, found);
      list.addEventListener("scroll", () => {
        this.#scrolled = list.scrollTop;
      });
      requestAnimationFrame(() => list.scrollTo(0, this.#scrolled)); // once it is on the page
      const working = done < count && t("graph.working", { done, count });
      refill(
        element,
        h("h2", {}, t("graph.title")),
        graph(moment, judged),
        h("p", { class: "aside" }, working || t("graph.key")),
        found.length || working ? list : h("p", {}, t("graph.clean")),
      );
      if (!working) return;
      const form = { ...formOf(moment.link, done), seconds: 0.4 };
      judged.push(...(await ask("review", form, moment.signal)).moves);
    }
  }
}
