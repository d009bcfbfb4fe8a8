// Playing by keyboard: arrows move along the cards and moves, and the focus is waiting there on your turn.

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {KeyboardEvent} event */
export function steer(event) {
  // A held key must not run on into the next turn.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const step = STEPS[event.key];
  const all = playable();
  const index = all.findIndex((control) => control === document.activeElement);
  if (!step || index < 0 || event.altKey || event.metaKey) return;
  event.preventDefault();
  all.at((index + step) % all.length)?.focus();
}

/** Put the focus on the first thing to play, unless the player is busy elsewhere on the page. */
export function offerFocus() {
  const focused = document.activeElement;
  const isFree = !focused || focused.matches("body, h1, .felt :disabled");
  if (isFree) playable()[0]?.focus({ preventScroll: true });
}

/** After a card is chosen, the moves that it allows are next. */
export function focusChoices() {
  playable()[0]?.focus({ preventScroll: true });
}

function playable() {
  const selector = ".choices button:enabled, .hand button:enabled, .ending button";
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}
