// The list of moves. It is one tab stop, and the arrows go back and forth through the game.

import { h, refill } from "../dom.js";
import { sideName, t } from "../words.js";

/** @import { Moment } from "./table.js" */

const REACH = 200; // moves listed each way from the present one, so that a long game stays quick

/**
 * @param {HTMLElement} place
 * @param {Moment | null} moment null hides the list
 */
export function moveList(place, moment) {
  if (!moment?.view.history.length) return refill(place);
  const { view, change } = moment;
  const last = view.history.length;

  /**
   * @param {number} at
   * @param {string | null} side
   * @param {(Node | string | false)[]} face
   */
  function entry(at, side, ...face) {
    const current = at === view.at;
    const traits = {
      type: "button",
      "data-at": at,
      "aria-description": side,
      tabindex: current ? 0 : -1,
    };
    const here = { "aria-current": current && "step", "data-key": current ? "current" : `${at}` };
    return h("button", { ...traits, ...here }, face);
  }

  /** @param {number} at */
  function visit(at) {
    current?.focus({ preventScroll: true }); // so that the focus passes to the next current move
    change({ at }, "replace");
  }

  const [from, to] = [Math.max(view.at - REACH, 0), Math.min(view.at + REACH, last)];
  const entries = view.history
    .slice(from, to)
    .map(({ move, side, gain }, index) =>
      entry(
        from + index + 1,
        sideName(side),
        h("small", {}, String(from + index + 1)),
        ` ${move} `,
        gain > 0 && h("em", {}, t("moves.gain", { count: gain })),
      ),
    );
  const list = h(
    "div",
    { class: "moves" },
    entry(0, null, t("moves.start")),
    from > 0 && entry(from, null, t("moves.earlier")),
    entries,
    to < last && entry(to + 1, null, t("moves.later")),
  );
  const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
  list.addEventListener("click", ({ target }) => {
    const at = target instanceof Element && target.closest("button")?.dataset.at;
    if (at) visit(Number(at));
  });
  list.addEventListener("keydown", (event) => {
    const at = { ArrowLeft: view.at - 1, ArrowRight: view.at + 1, Home: 0, End: last }[event.key];
    if (at === undefined || at < 0 || at > last || event.altKey) return;
    event.preventDefault();
    visit(at);
  });
  refill(place, h("h2", {}, t("moves.title")), list);
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
}
