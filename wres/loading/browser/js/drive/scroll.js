// Scrolls a page and its panes a step at a time, as a reader would, so that everything is drawn once.
/* exported wresScrollBegin, wresScrollStep, wresScrollNudge, wresScrollEnd, wresScrolling */
/* global wresAll, wresPutConsentAway, wresRowMemory */

/** What is known of this document's scrolling. A function holds it, since this script may run twice.
 * @returns {{begun?: {rows: ReturnType<typeof wresRowMemory>, pane?: Element, heights: Map<Element, number>}}} */
function wresScrolling() {
  return (/** @type {any} */ (globalThis).wresScrollingState ??= {});
}

/** Scroll listeners and observers run with the next frame, and what they draw is there in the one after. */
async function wresFrames() {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}

/** The page, and each large pane or frame that scrolls by itself. */
function wresPanes() {
  const SMALLEST = 120;
  const scrolls = (/** @type {Element} */ element) =>
    element === element.ownerDocument.scrollingElement ||
    (element.localName !== "textarea" && /auto|scroll/.test(getComputedStyle(element).overflowY));
  const overflows = (/** @type {Element} */ { clientHeight, clientWidth, scrollHeight }) =>
    Math.min(clientHeight, clientWidth) >= SMALLEST && scrollHeight > clientHeight + 1;
  return wresAll("*").filter((element) => overflows(element) && scrolls(element));
}

/** @param {Element} pane @param {number} screens @returns {boolean} whether it moved */
function wresScrollBy(pane, screens) {
  const before = pane.scrollTop;
  pane.scrollBy({ top: screens * Math.min(pane.clientHeight, innerHeight), behavior: "instant" });
  return Math.abs(pane.scrollTop - before) >= 1;
}

/** @param {WresReading} reading */
function wresScrollBegin(reading) {
  wresScrolling().begun = { rows: wresRowMemory(reading), heights: new Map() };
}

/** @returns {Promise<{moved: boolean, grew: boolean} | null>} null if the document is no longer the same */
async function wresScrollStep() {
  const STEP = 0.8;
  const NEAR_END = 4;
  const { begun } = wresScrolling();
  if (!begun) return null;
  begun.rows.look(true);
  let moved = begun.pane && wresScrollBy(begun.pane, STEP) ? begun.pane : undefined;
  if (!moved) {
    wresPutConsentAway();
    moved = wresPanes().find((pane) => wresScrollBy(pane, STEP));
    // What watches for a pane's end sees it only within the window.
    if (moved && moved !== document.scrollingElement) moved.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
  if (!moved) return { moved: false, grew: false };
  const before = begun.heights.get(moved) ?? Infinity;
  const grew = moved.scrollHeight > before && before - moved.scrollTop < NEAR_END * moved.clientHeight;
  begun.heights.set((begun.pane = moved), moved.scrollHeight);
  await wresFrames();
  return { moved: true, grew };
}

/** Reach the end once more, for listeners that were busy the first time or have nothing to scroll. */
async function wresScrollNudge() {
  const pane = wresScrolling().begun?.pane;
  for (const screens of [-0.5, 0.5]) {
    if (pane) wresScrollBy(pane, screens);
    else document.dispatchEvent(new Event("scroll", { bubbles: true }));
    await wresFrames();
  }
}

/** Back to the top, from where a page is measured. */
async function wresScrollEnd() {
  const { begun } = wresScrolling();
  begun?.rows.look(true);
  for (const pane of wresPanes()) pane.scrollTo({ top: 0, behavior: "instant" });
  await wresFrames();
}
