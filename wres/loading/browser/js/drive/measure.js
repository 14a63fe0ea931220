// The measurement that Python asks for in the end. Only a tab of Wres's own is tidied for it.
/* exported wresMeasure, wresPutConsentAway */
/* global wresAll, wresCapture, wresConsentDialogs, wresIsSelector, wresNextPage, wresScrolling */

/** Hide consent dialogs and their backdrops, and undo the lock that they put on scrolling. They stay unanswered. */
function wresPutConsentAway() {
  const dialogs = wresConsentDialogs();
  if (!dialogs.length) return;
  /** @param {HTMLElement} element @param {string} name @param {string} value */
  const force = (element, name, value) => Reflect.get(HTMLElement.prototype, "style", element).setProperty(name, value, "important");
  for (const dialog of dialogs) force(dialog, "display", "none");
  const isBackdrop = (/** @type {Element} */ element) =>
    getComputedStyle(element).position === "fixed" && element.clientHeight >= innerHeight && !element.firstElementChild;
  for (const backdrop of wresAll("div:empty").filter(isBackdrop)) force(backdrop, "display", "none");
  if (getComputedStyle(document.body).position === "fixed") force(document.body, "position", "static");
  for (const locked of [document.documentElement, document.body]) {
    if (/hidden|clip/.test(getComputedStyle(locked).overflowY)) force(locked, "overflow", "visible");
  }
}

function wresEndAnimations() {
  for (const animation of document.getAnimations()) {
    try {
      animation.finish();
    } catch {
      // It has no end.
      animation.cancel();
    }
  }
}

/** @param {{within: string | null, tidy: boolean, address: string | null, maxElements: number, maxDepth: number}} request */
function wresMeasure({ within, tidy, ...reading }) {
  if (within !== null && !wresIsSelector(within)) return { badSelector: within };
  if (tidy) {
    wresPutConsentAway();
    wresEndAnimations();
  }
  try {
    const rows = wresScrolling().begun?.rows;
    rows?.look(false);
    const own = tidy ? { hidden: new Set(), amend: rows?.putBack } : {};
    const { columns, elements } = wresCapture(undefined, { ...reading, ...own });
    return { columns, nextPage: wresNextPage(reading.address), within: within === null ? null : elements.flatMap((each, row) => (each.matches(within) ? [row] : [])) };
  } catch (error) {
    if (error instanceof RangeError && error.cause) return { pastLimit: error.cause };
    throw error;
  }
}
