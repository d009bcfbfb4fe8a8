// An RFC 9457 problem from the API, as an exception.

/** @import { Problem } from "./types.js" */

export class Refusal extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {Problem} problem Its `detail` is written for players, in their language. Branch on its `code`.
   */
  constructor(status, problem) {
    super(problem.detail);
    this.status = status;
    this.code = problem.code;
    this.errors = problem.errors ?? [];
  }
}
