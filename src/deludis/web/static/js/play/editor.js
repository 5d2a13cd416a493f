// Setting up a position, on the board or as text. The server judges it.

import { ask, formOf, orShow } from "../api.js";
import { announce, button, h, refill, SIDES, select } from "../dom.js";
import { sideName, t } from "../words.js";

/** @import { Book, Position, Side } from "../types.js" */
/** @import { Moment } from "./table.js" */

const NEXT_DIGIT = 900; // milliseconds within which a digit joins the one before

/**
 * @param {Book} book
 * @param {Position} board
 */
function notation({ family, rows }, { places, stores, turn }) {
  const held = rows.map((row) => row.map((name) => places[name]));
  const end = [stores.south, stores.north];
  const mover = turn === "south" ? "S" : "N";
  if (family === "sowing") return [...held.flat(), ...end, mover].join("-");
  const ranks = held.map((row) => row.map((stone) => ".SN"[stone]).join("")).join("/");
  return [ranks, ...end, 0, mover].join("-");
}

/** @param {Moment} moment */
export function editor({ book, link, view, scene, signal, change }) {
  const sowing = book.family === "sowing";
  const board = structuredClone(view.board);
  const text = h("input", { type: "text", spellcheck: "false", autocapitalize: "off" });
  const problem = h("div", { role: "alert" });
  let touch = "add";
  let typed = { place: "", time: 0 };

  function draw() {
    scene.board.draw(board);
    text.value = notation(book, board);
  }

  /**
   * @param {string} place
   * @param {number} [digit]
   */
  function edit(place, digit) {
    const held = board.places[place];
    if (digit !== undefined) {
      const joins = typed.place === place && Date.now() - typed.time < NEXT_DIGIT && held < 100;
      board.places[place] = (joins ? held * 10 : 0) + digit;
      typed = { place, time: Date.now() };
    } else if (!sowing) board.places[place] = (held + 1) % 3;
    else if (touch === "add") board.places[place] = held + 1;
    else board.places[place] = touch === "remove" ? Math.max(held - 1, 0) : 0;
    draw();
    announce(scene.board.describe(place));
  }

  const stores = SIDES.map((side) => {
    const input = h("input", { type: "number", min: 0, value: board.stores[side] });
    input.addEventListener("input", () => {
      board.stores[side] = Math.max(Math.trunc(input.valueAsNumber) || 0, 0);
      draw();
    });
    return h("label", {}, t(sowing ? "edit.store" : "edit.hand", { side: sideName(side) }), input);
  });

  function clear() {
    for (const place of Object.keys(board.places)) board.places[place] = 0;
    board.stores = { south: 0, north: 0 };
    for (const label of stores) /** @type {HTMLInputElement} */ (label.control).value = "0";
    draw();
  }

  async function apply() {
    const line = { position: text.value.trim() || notation(book, board), moves: [] };
    await ask("view", formOf({ ...link, ...line }), signal);
    change({ ...line, at: null });
  }

  const touches = /** @type {const} */ (["add", "remove", "empty"]);
  const touchChooser = select(
    touches.map((name) => [name, t(`edit.${name}`)]),
    touch,
    (name) => {
      touch = name;
    },
  );
  const turnChooser = select(
    SIDES.map((side) => [side, sideName(side)]),
    board.turn,
    (side) => {
      board.turn = /** @type {Side} */ (side);
      draw();
    },
  );
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    apply().catch(orShow((says) => refill(problem, h("p", { class: "problem" }, says))));
  };

  scene.editor = edit;
  scene.playback.skip();
  scene.board.hold(undefined, 0);
  scene.say("", t(sowing ? "edit.sowing" : "edit.stones"));
  draw();
  return h(
    "form",
    { class: "editor", novalidate: true, onsubmit },
    h("h2", {}, t("edit.open")),
    stores,
    h("label", {}, t("edit.turn"), turnChooser),
    sowing && h("label", {}, t("edit.tool"), touchChooser),
    h("label", { class: "wide" }, t("edit.text"), text),
    problem,
    h(
      "p",
      { class: "actions" },
      h("button", { class: "button main" }, t("edit.apply")),
      button(t("edit.clear"), clear),
      button(t("edit.cancel"), () => change({}, "replace")),
    ),
  );
}
