// Where the shells and stones lie. A piece keeps its place as others come and go.

import { h } from "../dom.js";

const GOLDEN_ANGLE = 137.508;
const LAYER = 9; // shells that cover the floor of a pit
const TRAY = 72;

/**
 * A fixed number from 0 to 1 that looks like chance.
 * @param {number} seed
 */
const scatter = (seed) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

/**
 * @param {number} x percent
 * @param {number} y percent
 * @param {number} seed
 */
function piece(x, y, seed) {
  const element = h("i", { class: scatter(seed + 0.5) < 0.45 ? "piece mouth" : "piece" });
  element.style.setProperty("--x", `${x.toFixed(1)}%`);
  element.style.setProperty("--y", `${y.toFixed(1)}%`);
  element.style.setProperty("--turn", `${Math.round(scatter(seed) * 360)}deg`);
  return element;
}

/**
 * @typedef {object} Heap
 * @property {number} most the number is always shown, so a great heap need not be drawn whole
 * @property {(index: number) => HTMLElement} lay
 */

/**
 * Shells in a spiral from the middle. Later layers fill the gaps from the rim inward.
 * @param {number} seed
 * @returns {Heap}
 */
export const inPit = (seed) => ({
  most: 4 * LAYER,
  lay(index) {
    const place = index < LAYER ? index : LAYER - 1 - (index % LAYER);
    const radius = (11.8 - 0.9 * Math.floor(index / LAYER)) * Math.sqrt(place + 0.35);
    const angle = ((index * GOLDEN_ANGLE + scatter(seed) * 360) * Math.PI) / 180;
    return piece(50 + radius * Math.cos(angle), 51 + radius * Math.sin(angle), seed * 50 + index);
  },
});

/** @type {Heap} */
export const inTray = {
  most: 2 * TRAY,
  lay: (index) =>
    piece(
      ((index % TRAY) / TRAY) * 100 + scatter(index + 7),
      30 + (index % 2) * 32 + scatter(index + 3) * 9,
      index + 900,
    ),
};

/** @type {Heap} */
export const inHand = { most: 12, lay: (index) => piece(index * 8.6 + 2, 50, index + 700) };

/**
 * @param {number} seed
 * @returns {Heap}
 */
export const inCell = (seed) => ({ most: 1, lay: () => piece(50, 50, seed) });

/**
 * @param {HTMLElement} holder
 * @param {Heap} heap
 * @param {number} count
 */
export function fill(holder, heap, count) {
  const drawn = Math.min(count, heap.most);
  while (holder.children.length > drawn) holder.lastElementChild?.remove();
  while (holder.children.length < drawn) holder.append(heap.lay(holder.children.length));
}
