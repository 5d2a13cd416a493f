// The buttons beneath the board: each a small drawing over a word.

import { h, svg } from "../dom.js";
import { t } from "../words.js";

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3-3-3-6.5a5.5 5.5 0 0 1 11 0c0 3.5-3 4.5-3 6.5z",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  pause: "M9 5v14M15 5v14",
  resume: "M8 5v14l11-7z",
  replay: "M5 4v5h5M5 9a8 8 0 1 1-.5 5",
  step: "m9 5 7 7-7 7",
  lap: "m5 5 7 7-7 7M12 5l7 7-7 7",
  skip: "M6 5v14l10-7zM19 5v14",
};

/** @param {keyof typeof ICONS} name */
export const face = (name) => [
  svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] })),
  h("span", {}, t(`tool.${name}`)),
];

/**
 * @param {keyof typeof ICONS} name
 * @param {() => unknown} act
 */
export function tool(name, act) {
  const element = h("button", { type: "button", class: "tool", "data-tool": name }, face(name));
  element.addEventListener("click", () => element.ariaDisabled !== "true" && act());
  return element;
}

/**
 * Not `disabled`, which would drop the focus of someone who has just pressed it.
 * @param {HTMLElement} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  element.ariaDisabled = String(!enabled);
}
