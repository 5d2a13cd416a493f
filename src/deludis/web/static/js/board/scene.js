// The board in use: it shows a move, offers the next, and says beneath it what is going on.

import { ask, orShow } from "../api.js";
import { announce, button, h, refill, SIDES } from "../dom.js";
import { sideName, t } from "../words.js";
import { Board } from "./board.js";
import { framesOf } from "./frames.js";
import { Picker } from "./picker.js";
import { Playback } from "./playback.js";

/** @import { Book, Legal, View } from "../types.js" */
/** @import { Marks } from "./board.js" */
/** @import { Frame } from "./frames.js" */
/**
 * What is asked of the person at the board.
 * @typedef {object} Turn
 * @property {string} status
 * @property {string} [advice]
 * @property {HTMLElement} [action]
 * @property {(move: string) => void} [play] given only if he may move
 * @property {object} [form] the game so far, for asking why a move is refused
 */

const LONG_PRESS = 450;

/** @param {Legal} legal */
function foretold({ move, laps, ends, endless, gain }) {
  if (endless) return t("preview.endless", { move });
  if (!ends) return gain ? t("preview.only", { move, count: gain }) : "";
  const end = ends === "store" ? t("board.store") : ends;
  const takes = gain ? t("preview.takes", { count: gain }) : t("preview.nothing");
  return `${t("preview.ends", { move, count: laps, end })} ${takes}`;
}

/** @param {Event} event */
function placeOf({ target }) {
  return (target instanceof Element && target.closest("button")?.dataset.place) || null;
}

export class Scene {
  /** @type {View | null} */
  view = null;
  /** @type {Turn} */
  #turn = { status: "" };
  #picker = new Picker([]);
  /** @type {string | null} */
  #pointed = null;
  /** @type {{ says: string, refusal?: boolean, hint?: string[] } | null} */
  #note = null;
  /** @type {Record<string, string>} */
  #tags = {};
  #shown = Promise.resolve();
  #asking = new AbortController();
  #touched = 0;
  /**
   * While a position is being set up, picks and digits go here instead.
   * @type {((place: string, digit?: number) => void) | null}
   */
  editor = null;

  /**
   * @param {Book} book
   * @param {HTMLElement[]} tools to stand beside those of the playback
   */
  constructor(book, tools) {
    this.book = book;
    this.board = new Board(book);
    this.playback = new Playback(
      (frame, milliseconds) => this.#drawFrame(frame, milliseconds),
      (paused) => this.#animate(paused),
    );
    this.status = h("strong", { class: "status" });
    this.detail = h("span", { class: "detail", id: "detail" });
    this.action = h("span", { class: "action" });
    this.caption = h("p", {}, this.status, " ", this.detail);
    this.element = h(
      "div",
      { class: "scene" },
      this.board.element,
      h("div", { class: "caption" }, this.caption, this.action),
      h(
        "div",
        { class: "tools", role: "group", "aria-label": t("tool.name") },
        tools,
        this.playback.controls,
      ),
    );
    for (const place of this.board.buttons) this.#listenTo(place);
  }

  /** @param {HTMLElement} place */
  #listenTo(place) {
    place.setAttribute("aria-describedby", "detail");
    place.addEventListener("pointerenter", (event) => this.#point(placeOf(event)));
    place.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") this.#point(null);
    });
    place.addEventListener("focus", (event) => this.#point(placeOf(event)));
    place.addEventListener(
      "blur",
      (event) => placeOf(event) === this.#pointed && this.#point(null),
    );
    place.addEventListener("keydown", (event) => this.#press(event));
    // A finger cannot hover, so holding a pit previews its move and does not play it.
    place.addEventListener("pointerdown", ({ pointerType, timeStamp }) => {
      this.#touched = pointerType === "touch" ? timeStamp : 0;
    });
    place.addEventListener("contextmenu", (event) => this.#touched && event.preventDefault());
    place.addEventListener("click", (event) => {
      const held = this.#touched && event.detail && event.timeStamp - this.#touched > LONG_PRESS;
      if (!held) this.#pick(placeOf(event) ?? "");
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") {
      this.playback.skip();
      this.#picker.picked = [];
      this.#note = null;
      this.#draw();
    } else if (/^\d$/.test(event.key) && this.board.sowing) {
      if (event.ctrlKey || event.altKey || event.metaKey) return;
      const row = this.book.rows[SIDES.indexOf(this.board.position.turn)];
      const pit = row[Number(event.key) - 1];
      if (this.editor) this.editor(placeOf(event) ?? "", Number(event.key));
      else if (pit) this.#pick(pit);
    }
  }

  /** @param {string | null} place */
  #point(place) {
    this.#pointed = place;
    if (place && this.#picker.open.includes(place) && this.#note?.refusal) this.#note = null;
    this.#draw();
  }

  /** @param {string} place */
  #pick(place) {
    if (this.editor) return this.editor(place);
    if (this.playback.running) return this.playback.skip();
    if (!this.#turn.play) return announce(this.#turn.status);
    this.#asking.abort();
    this.#note = null;
    const { move, refused } = this.#picker.pick(place);
    if (move) return this.#play(move);
    this.#draw();
    if (refused) this.#explain(refused).catch(orShow((says) => this.note(says, true)));
    else announce(this.#advice());
  }

  /** @param {Legal} legal */
  #play({ move }) {
    const { play, status } = this.#turn;
    if (this.action.contains(document.activeElement)) this.board.keys.focus();
    this.#pointed = null;
    this.offer({ status });
    play?.(move);
  }

  /** @param {string[]} picks */
  async #explain(picks) {
    this.#asking = new AbortController();
    const { says } = await ask("why-not", { ...this.#turn.form, picks }, this.#asking.signal);
    this.note(says, true);
  }

  /**
   * Say something beneath the board, until the next pick.
   * @param {string} says
   * @param {boolean} [refusal]
   * @param {string} [move] one to point out
   */
  note(says, refusal = false, move = undefined) {
    const hint = this.view?.legal.find((legal) => legal.move === move)?.picks[0];
    this.#note = { says, refusal, hint };
    announce(says);
    this.#draw();
  }

  /**
   * Pin a few words on the first place of some moves. Of those that share it, the first wins.
   * @param {[move: string, words: string][]} tagged
   */
  tag(tagged) {
    const firsts = new Map(this.view?.legal.map(({ move, picks }) => [move, picks[0][0]]));
    this.#tags = Object.fromEntries(tagged.map(([move, tag]) => [firsts.get(move), tag]).reverse());
    this.#draw();
  }

  /** @param {Turn} turn */
  offer(turn) {
    this.#asking.abort();
    this.#turn = turn;
    this.#picker = new Picker(turn.play && this.view ? this.view.legal : []);
    this.#draw();
  }

  /**
   * Show a moment of a game. If it is one move on from the last, that move is played out.
   * @param {View} view
   * @returns {Promise<void>} settled when the board is still
   */
  present(view) {
    const last = this.view;
    this.view = view;
    this.editor = null;
    this.#tags = {};
    this.offer({ status: "" });
    const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
      JSON.stringify(a) === JSON.stringify(b);
    if (same([last?.position, last?.told], [view.position, view.told])) return this.#shown;
    this.#note = null;
    this.playback.load(view.before ? framesOf(view.before, view.steps, this.book.rows) : []);
    if (last && view.told.length) {
      announce(t("turn.spoken", { number: view.at, says: view.told[0].says, ...view.scores }));
    }
    const follows = last?.at === view.at - 1 && same(last.board, view.before);
    if (follows && this.playback.beat) return this.#animate(false);
    this.#draw();
    return this.#shown;
  }

  /** @param {boolean} paused */
  #animate(paused) {
    if (!this.editor) this.#shown = this.playback.run(paused).then(() => this.#draw());
    return this.#shown;
  }

  /**
   * @param {Frame} frame
   * @param {number} milliseconds
   */
  #drawFrame(frame, milliseconds) {
    const { told, steps } = /** @type {View} */ (this.view);
    const laps = steps.filter((step) => step.kind === "lap").length;
    const values = { side: sideName(told[0].side), move: told[0].move, lap: frame.lap || 1, laps };
    this.element.dataset.state = "moving";
    this.board.draw(frame.board, frame.marks);
    this.board.hold(frame.hand, milliseconds);
    if (frame.flight) this.board.fly(frame.flight, frame.hand ? milliseconds : milliseconds * 0.9);
    this.say(t(laps > 1 ? "turn.lap" : "turn.moving", values), frame.says);
  }

  /**
   * @param {string} status
   * @param {string} detail
   * @param {HTMLElement} [action]
   */
  say(status, detail, action = undefined) {
    this.status.textContent = status;
    this.detail.textContent = detail;
    this.caption.className = detail === this.#note?.says && this.#note.refusal ? "refusal" : "";
    // Left alone if it is the same, for a button that is replaced under a press is never clicked.
    if (this.action.textContent !== (action?.textContent ?? "")) refill(this.action, action);
  }

  #advice() {
    const { picked, open } = this.#picker;
    const name = picked.at(-1);
    const made = this.#picker.made();
    if (!this.#turn.play || this.#turn.advice) return this.#turn.advice ?? "";
    if (!name && made) return t("turn.pass");
    if (this.board.sowing) {
      if (name) return t(made ? "pick.join" : "pick.joinOnly", { name });
      return t(this.#joins().length ? "turn.join" : "turn.sow");
    }
    if (name) return t(made ? "pick.more" : "pick.where", { name });
    return t(this.board.position.places[open[0]] ? "turn.stone" : "turn.place");
  }

  #joins() {
    return this.#picker.legal.flatMap(({ picks }) => (picks.length > 1 ? picks[0] : []));
  }

  /** A button for the move that has been picked so far, where picking could also go on. */
  #finisher() {
    const made = this.#picker.made();
    const name = this.#picker.picked.at(-1);
    if (!made) return this.#turn.action;
    const label = t(this.board.sowing ? "pick.sow" : "pick.stop", { name: name ?? "" });
    return button(name ? label : t("pick.pass"), () => this.#play(this.#picker.made() ?? made));
  }

  #draw() {
    const { view } = this;
    if (!view || this.playback.running || this.editor) return;
    const { picked, open } = this.#picker;
    const pointed = this.#pointed ? this.#picker.made([...picked, this.#pointed]) : undefined;
    const end = pointed?.endless ? null : pointed?.ends;
    /** @type {Marks} */
    const marks = {
      legal: open,
      picked,
      joins: this.#joins(),
      skipped: view.legal.flatMap((legal) => legal.skips),
      ends: end ? [end === "store" ? view.board.turn : end] : [],
      takes: (pointed ?? (picked.length ? this.#picker.made() : undefined))?.takes,
      hint: this.#note?.hint,
      from: view.steps.find((step) => step.kind !== "skip")?.places.slice(0, 1),
    };
    const idle = view.outcome ? "over" : "waiting";
    this.element.dataset.state = this.#turn.play ? "ready" : idle;
    this.element.dataset.position = view.position;
    this.element.dataset.at = String(view.at);
    this.board.hold(undefined, 0);
    this.board.draw(view.board);
    this.board.mark(marks, this.#tags);
    const preview = pointed && foretold(pointed);
    const detail = this.#note?.refusal ? this.#note.says : preview || this.#note?.says;
    this.say(this.#turn.status, detail || this.#advice(), this.#finisher());
  }
}
