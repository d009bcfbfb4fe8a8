// The server's time, so that a deadline is right on a device whose clock is wrong.

/** The `Date` header is in whole seconds, and arrives late. A smaller difference than this means nothing. */
const NOISE_MS = 3000;

let skewMs = 0;

/** @param {Response} response */
export function noteServerTime(response) {
  const difference = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  skewMs = Math.abs(difference) > NOISE_MS ? difference : 0;
}

/** @param {string} time RFC 3339. */
export function secondsUntil(time) {
  return Math.max(0, Math.ceil((Date.parse(time) - Date.now() - skewMs) / 1000));
}
