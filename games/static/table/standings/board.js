// One page of a ranked list. What is being looked at is kept in the address, so that it can be linked to.

import { API, get, queryString } from "../api/client.js";
import { Refusal } from "../api/refusal.js";
import { noteAddress } from "../ui/router.js";

/**
 * @import { BoardPage } from "./types.js"
 * @typedef {Record<string, string | undefined>} Query
 */

const ROWS = 20;

export class Board {
  /** @type {BoardPage} */
  page = { results: [], next: null, previous: null };
  /** Why the player who was looked for is not shown. */
  notFound = "";
  #requests = 0;

  /**
   * @param {string} address The page's own.
   * @param {Query} filters
   * @param {(filters: Query) => {path: string, query: Query}} source Where the API has that board.
   * @param {AbortSignal} signal
   */
  constructor(address, filters, source, signal) {
    this.address = address;
    this.filters = filters;
    this.source = source;
    this.signal = signal;
    /** @type {Query} */
    this.place = {};
  }

  get csv() {
    const { path, query } = this.source(this.filters);
    return `${API}${path}/csv${queryString(query)}`;
  }

  /** @param {Query} changes */
  filter(changes) {
    this.filters = { ...this.filters, ...changes };
    return this.open({ around: this.place.around });
  }

  /** @param {string} link A page's `next` or `previous`. */
  follow(link) {
    return this.open({ cursor: new URL(link, location.href).searchParams.get("cursor") ?? undefined });
  }

  /** @param {Query} place A `cursor`, the name to open it `around`, or nothing for the top. */
  async open(place) {
    const request = ++this.#requests;
    const found = await this.#fetch(place).catch(async (error) => {
      if (!(error instanceof Refusal && error.code === "not-ranked")) throw error;
      return { ...(await this.#fetch({})), notFound: error.message };
    });
    if (request !== this.#requests) return;
    Object.assign(this, found);
    noteAddress(this.address + queryString({ ...this.filters, ...this.place }));
  }

  /** @param {Query} place */
  async #fetch(place) {
    const { path, query } = this.source(this.filters);
    const page = await get(path, { query: { ...query, ...place, limit: ROWS }, signal: this.signal });
    return { page, place, notFound: "" };
  }
}
