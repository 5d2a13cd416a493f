// The screen where a game is played. Every act changes the address, and the screen follows it.

import { go, here, PERSON, playAddress, readLink, respell } from "../address.js";
import { ask, formOf, orShow } from "../api.js";
import { Scene } from "../board/scene.js";
import { enable, tool } from "../board/tools.js";
import { announce, button, entitle, h, refill, SIDES, sleep } from "../dom.js";
import { sideName, t } from "../words.js";
import { ending } from "./ending.js";
import { checkSeats, seatChooser } from "./seats.js";
import { Sidebar } from "./sidebar.js";

/** @import { Book, Link, Site, View } from "../types.js" */
/**
 * All that is on show, for the panels to draw and to act upon.
 * @typedef {object} Moment
 * @property {Site} site
 * @property {Link} link
 * @property {Book} book
 * @property {View} view
 * @property {Scene} scene
 * @property {AbortSignal} signal aborted when the moment is past
 * @property {(changes: Partial<Link>, how?: "push" | "replace") => void} change
 * @property {(moves: string[], how?: "push" | "replace") => void} play
 */

const WATCHING = 400; // the least milliseconds between the moves of two computers

export class Table {
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Moment | null} */
  #moment = null;
  #tools = {
    undo: tool("undo", () => this.#travel(-1)),
    redo: tool("redo", () => this.#travel(1)),
    hint: tool("hint", () => this.#hint().catch(orShow((says) => this.#scene?.note(says, true)))),
  };
  #sidebar = new Sidebar();
  #room = h("div", { class: "room" });
  #ending = h("div", { class: "ending-place" });
  element = h("div", { class: "table" }, this.#room, this.#sidebar.element);

  /** @param {Site} site */
  constructor(site) {
    this.site = site;
  }

  close() {
    this.#scene?.playback.skip();
  }

  /**
   * @param {URLSearchParams} query
   * @param {AbortSignal} signal
   */
  async show(query, signal) {
    const asked = readLink(query);
    checkSeats(this.site, asked);
    const [book, view] = await Promise.all([
      this.#bookFor(asked, signal),
      ask("view", formOf(asked, asked.at), signal),
    ]);
    const moves = view.history.map((played) => played.move);
    const at = view.at < moves.length ? view.at : null;
    // The whole reading goes into the address, so that a later change of a default cannot alter it.
    const link = { ...asked, game: book.name, set: book.set, moves, at };
    respell(playAddress(link));
    const moment = this.#enter(link, book, view, signal);
    const still = moment.scene.present(view);
    this.#furnish(moment);
    const reply = this.#computerMoves(moment) && this.#think(moment);
    await Promise.all([still.then(() => signal.aborted || this.#offer(moment)), reply]);
    if (!reply) return;
    const watched = !SIDES.some((side) => link[side] === PERSON);
    await sleep(Math.max(2 * moment.scene.playback.beat, watched ? WATCHING : 0), signal);
    moment.play([(await reply).move], "replace");
  }

  /**
   * @param {Link} link
   * @param {AbortSignal} signal
   */
  #bookFor({ game, set }, signal) {
    const book = this.#scene?.book;
    const same = book?.name === game && book.set.join("&") === set.join("&");
    return same ? book : ask("rules", { game, set }, signal);
  }

  /**
   * @param {Link} link
   * @param {Book} book
   * @param {View} view
   * @param {AbortSignal} signal
   */
  #enter(link, book, view, signal) {
    if (this.#scene?.book !== book) {
      this.close();
      this.#scene = new Scene(book, Object.values(this.#tools));
      this.#scene.board.stage.append(this.#ending);
      refill(this.#room, this.#scene.element);
      entitle(book.title);
    }
    // From the address as it then is, which may hold a move that the server has yet to answer.
    /** @type {Moment["change"]} */
    const change = (changes, how) =>
      go(playAddress({ ...readLink(here().query), ...changes }), how);
    /** @type {Moment["play"]} */
    const play = (moves, how) =>
      change({ moves: [...link.moves.slice(0, view.at), ...moves], at: null }, how);
    this.#moment = { site: this.site, link, book, view, scene: this.#scene, signal, change, play };
    return this.#moment;
  }

  /** @param {Moment} moment */
  #furnish(moment) {
    const { scene, link, view } = moment;
    scene.board.flip(link.flip);
    for (const side of SIDES) {
      const who = scene.board.who[side];
      // Left alone if it can be, or a computer's move would shut its open list.
      if (who.querySelector("select")?.value !== link[side]) refill(who, seatChooser(moment, side));
    }
    enable(this.#tools.undo, view.at > 0);
    enable(this.#tools.redo, link.at !== null);
    enable(this.#tools.hint, false);
    if (this.#ending.contains(document.activeElement)) scene.board.keys.focus();
    refill(this.#ending);
    this.#sidebar.show(moment);
  }

  /** @param {Moment} moment */
  #personMoves({ link, view }) {
    return link.panel === "analyse" || link[view.board.turn] === PERSON;
  }

  /** @param {Moment} moment */
  #computerMoves(moment) {
    const { link, view } = moment;
    const room = view.at < this.site.mostMoves;
    return !view.outcome && room && link.at === null && !this.#personMoves(moment);
  }

  /** @param {Moment} moment */
  #think({ link, view, signal }) {
    return ask("reply", { ...formOf(link), level: link[view.board.turn] }, signal);
  }

  /**
   * Once the board is still, say what comes next.
   * @param {Moment} moment
   */
  #offer(moment) {
    const { link, view, scene } = moment;
    const side = sideName(view.board.turn);
    const status = t("turn.person", { side });
    if (view.outcome) {
      scene.offer({ status: t("turn.over"), advice: view.outcome.says });
      if (link.panel !== "analyse") refill(this.#ending, ending(moment, view.outcome));
    } else if (view.at >= this.site.mostMoves) {
      scene.offer({ status: t("turn.limit", { count: this.site.mostMoves }) });
    } else if (this.#computerMoves(moment)) {
      scene.offer({ status: t("turn.thinking", { side }) });
    } else if (this.#personMoves(moment)) {
      scene.offer({ status, form: formOf(link, view.at), play: (move) => moment.play([move]) });
      enable(this.#tools.hint, true);
      announce(status);
    } else {
      const action = button(t("turn.resume"), () => this.#moment?.play([]));
      scene.offer({ status, advice: t("turn.past"), action });
    }
  }

  /**
   * Undo or redo as far as the next moment at which a person is to move.
   * @param {1 | -1} way
   */
  #travel(way) {
    if (!this.#moment) return;
    const { link, view, change } = this.#moment;
    const everyMove = link.panel === "analyse" || !SIDES.some((side) => link[side] === PERSON);
    let at = view.at + way;
    while (!everyMove && at > 0 && at < link.moves.length) {
      if (link[view.history[at].side] === PERSON) break;
      at += way;
    }
    change({ at }, "replace");
  }

  async #hint() {
    if (!this.#moment) return;
    const { link, view, scene, signal } = this.#moment;
    if (scene.editor) return;
    scene.note(t("hint.looking"));
    const { moves } = await ask("analyse", { ...formOf(link, view.at), seconds: 0.5 }, signal);
    scene.note(t("hint.move", { move: moves[0].move }), false, moves[0].move);
  }
}
