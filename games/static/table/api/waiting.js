// Pauses that end early when their page is left.

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;

/**
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @param {string} [wakeOn] An event of the window that ends the pause at once.
 * @returns {Promise<void>}
 */
export function sleep(ms, signal, wakeOn) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const listeners = new AbortController();
    const finish = () => {
      clearTimeout(timer);
      listeners.abort();
      if (signal?.aborted) reject(signal.reason);
      else resolve();
    };
    const timer = setTimeout(finish, ms);
    signal?.addEventListener("abort", finish, { signal: listeners.signal });
    if (wakeOn) addEventListener(wakeOn, finish, { signal: listeners.signal });
  });
}

/**
 * Wait longer after each failure, by a random share so that clients do not all come back at once.
 * @param {number} failures
 * @param {AbortSignal} [signal]
 */
export function backOff(failures, signal) {
  const longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures);
  return sleep(longest * (0.5 + Math.random() / 2), signal, "online");
}
