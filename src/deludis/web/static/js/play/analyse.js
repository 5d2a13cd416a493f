// Each move's score and the best line, with the ways in to the graph and the set-up.

import { ask, formOf, orShow } from "../api.js";
import { button, h, refill } from "../dom.js";
import { sideName, signed, t } from "../words.js";
import { editor } from "./editor.js";
import { Review } from "./review.js";

/** @import { Analysis, Scored } from "../types.js" */
/** @import { Moment } from "./table.js" */

const [BRIEFLY, LONGER] = [1, 5]; // seconds

/** @param {Scored} scored */
const worded = ({ score, result }) => (result ? t(`analyse.${result}`) : signed(score ?? 0));

/**
 * @param {Moment} moment
 * @param {Analysis} analysis
 */
function scores({ view, play }, { exact, depth, moves, line }) {
  const side = sideName(view.board.turn);
  const proved = moves[0].score === null ? "analyse.exactResult" : "analyse.exact";
  const rows = moves.map((scored) => {
    const traits = { type: "button", onclick: () => play([scored.move]) };
    return h("button", traits, h("b", {}, scored.move), " ", worded(scored));
  });
  const steps = line.map((move, index) =>
    h("button", { type: "button", onclick: () => play(line.slice(0, index + 1)) }, move),
  );
  return [
    h("p", { class: "aside" }, t(exact ? proved : "analyse.estimate", { side, depth })),
    h("div", { class: "scores" }, rows),
    h("h3", {}, t("analyse.line")),
    h("div", { class: "best-line" }, steps),
  ];
}

export class Analyser {
  #review = new Review();
  /** Stepping quickly through a game must not leave a search running for each move. */
  #queue = Promise.resolve();

  /** @param {Moment} moment */
  show(moment) {
    const found = h("div");
    const setUp = () => {
      refill(element, editor(moment));
      moment.scene.board.keys.focus();
    };
    const element = h(
      "div",
      { class: "analyser" },
      button(t("edit.open"), setUp),
      this.#review.show(moment),
      !moment.view.outcome && [h("h2", {}, t("analyse.title")), found],
      h("p", { class: "aside" }, t("analyse.lead")),
    );
    if (!moment.view.outcome) this.#analyse(moment, found, BRIEFLY);
    return [element];
  }

  /**
   * @param {Moment} moment
   * @param {HTMLElement} found
   * @param {number} seconds
   */
  #analyse(moment, found, seconds) {
    const { link, view, scene, signal } = moment;
    found.className = "found";
    refill(found, h("p", { class: "aside" }, t("analyse.working")));
    const search = async () => {
      signal.throwIfAborted();
      const analysis = await ask("analyse", { ...formOf(link, view.at), seconds }, signal);
      const longer = button(t("analyse.longer"), () => this.#analyse(moment, found, LONGER));
      refill(found, scores(moment, analysis), !analysis.exact && seconds < LONGER && longer);
      scene.tag(analysis.moves.map((scored) => [scored.move, worded(scored)]));
    };
    const complain = orShow((says) => refill(found, h("p", { class: "problem" }, says)));
    this.#queue = this.#queue.then(search).catch(complain);
  }
}
