// A list of the API that is read a page at a time.

import { get, pathOf } from "./client.js";

/**
 * @import { Options } from "./client.js"
 * @import { List } from "./types.js"
 */

/** @template T */
export class PagedList {
  /** @type {T[]} */
  items = [];
  /** @type {string | null} */
  next = null;

  /**
   * @param {string} path
   * @param {Options} options
   */
  constructor(path, options) {
    this.path = path;
    this.options = options;
  }

  /** Fetch it from the start, as far as it had been read. */
  async load() {
    /** @type {List<T>} */
    let { results, next } = await get(this.path, this.options);
    while (next && results.length < this.items.length) ({ results, next } = await this.#after(results, next));
    Object.assign(this, { items: results, next });
  }

  async loadMore() {
    if (!this.next) return;
    const { results, next } = await this.#after(this.items, this.next);
    Object.assign(this, { items: results, next });
  }

  /**
   * @param {T[]} earlier
   * @param {string} link
   * @returns {Promise<List<T>>}
   */
  async #after(earlier, link) {
    const { results, next } = await get(pathOf(link), { signal: this.options.signal });
    return { results: [...earlier, ...results], next };
  }
}
