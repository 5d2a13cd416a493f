// In a gallery, the board returns to its start once a visitor has walked away.

import { go, here } from "./address.js";
import { h } from "./dom.js";
import { t } from "./words.js";

const WARNING = 20; // seconds, or half of a shorter wait

/** @param {number} seconds */
export function watchForIdleness(seconds) {
  const warning = h("p", { class: "idle-warning", role: "alert" }, t("kiosk.idle"));
  /** @type {number[]} */
  let timers = [];

  function warn() {
    if (here().page) document.body.append(warning);
  }

  function startAgain() {
    warning.remove();
    go("#/", "replace");
    scrollTo(0, 0);
  }

  function stir() {
    warning.remove();
    timers.forEach(clearTimeout);
    timers = [
      setTimeout(warn, 1000 * (seconds - Math.min(WARNING, seconds / 2))),
      setTimeout(startAgain, 1000 * seconds),
    ];
  }

  for (const sign of ["pointerdown", "pointermove", "keydown", "wheel", "click"]) {
    addEventListener(sign, stir, { capture: true, passive: true });
  }
  addEventListener("contextmenu", (event) => event.preventDefault());
  document.documentElement.classList.add("kiosk");
  stir();
}
