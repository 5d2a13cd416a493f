// The address, which holds all that there is to know about a game. Its form is public.

/** @import { Link } from "./types.js" */

export const VERSION = "1";
export const PERSON = "person";
export const FIRST_OPPONENT = "casual";

export function here() {
  const [, page, query] = /^#?\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(location.hash) ?? [];
  return { page, query: new URLSearchParams(query) };
}

/**
 * @param {string} page
 * @param {Record<string, string | string[] | number | null>} fields
 */
export function addressOf(page, fields) {
  const query = new URLSearchParams({ v: VERSION });
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) {
      if (value !== null && value !== "") query.append(name, String(value));
    }
  }
  return `#/${page}?${query}`;
}

/** @param {URLSearchParams} query */
export const movesIn = (query) => (query.get("moves") ?? "").split(/\s+/).filter(Boolean);

/**
 * @param {URLSearchParams} query
 * @returns {Link}
 */
export function readLink(query) {
  const at = query.get("at") ?? "";
  return {
    game: query.get("game") ?? "",
    set: query.getAll("set"),
    position: query.get("position") || null,
    moves: movesIn(query),
    at: /^\d{1,9}$/.test(at) ? Number(at) : null,
    south: query.get("south") || PERSON,
    north: query.get("north") || PERSON,
    flip: query.get("flip") === "1",
    panel: query.get("panel") ?? "",
  };
}

/** @param {Partial<Link> & { game: string }} link */
export const playAddress = (link) =>
  addressOf("play", {
    game: link.game,
    south: link.south === PERSON ? null : (link.south ?? null),
    north: link.north === PERSON ? null : (link.north ?? null),
    flip: link.flip ? 1 : null,
    panel: link.panel ?? null,
    set: link.set ?? null,
    position: link.position ?? null,
    at: link.at ?? null,
    moves: link.moves?.join(" ") ?? null,
  });

/**
 * Spell the present address in full, without showing anything new.
 * @param {string} address
 */
export function respell(address) {
  if (address !== location.hash) history.replaceState(null, "", address);
}

/**
 * @param {string} address
 * @param {"push" | "replace"} [how] `push` leaves a step for Back
 */
export function go(address, how = "push") {
  if (how === "push" && address !== location.hash) history.pushState(null, "", address);
  else respell(address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
