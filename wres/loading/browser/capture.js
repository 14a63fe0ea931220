// Measures the whole document in one pass. `wres capture` and the extension both run this, with js/measure.
/* exported wresCapture */
/* global wresConsentDialogs, wresJoinPinnedColumns, wresReader */

/**
 * @param {(element: Element) => boolean} [isForeign] elements that are not the page's own
 * @param {WresReading & {amend?: (measured: WresMeasured) => void}} [more] `amend` may change an element's children
 * @returns {{columns: object, elements: Element[]}} the columns of a Page, and the element behind each row
 */
function wresCapture(isForeign, more = {}) {
  const SHOWN = 1;
  const { styleNames, read } = wresReader({ ...more, isForeign, hidden: more.hidden ?? new Set(wresConsentDialogs()) });
  const body = read(document.body ?? document.documentElement, { x: scrollX, y: scrollY });
  body.visibility = SHOWN;

  /** @type {Map<WresMeasured, WresMeasured>} */
  const parents = new Map();
  const all = [body];
  for (const measured of all) {
    more.amend?.(measured);
    for (const child of measured.children) {
      if (typeof child === "string") continue;
      all.push(child);
      parents.set(child, measured);
    }
  }
  const tableRows = all.filter(({ tag, attributes, visibility }) => visibility === SHOWN && (tag === "tr" || attributes.role === "row"));
  wresJoinPinnedColumns(tableRows.sort((a, b) => a.y - b.y), parents);

  /** @type {Element[]} */
  const elements = [];
  /** @type {Record<string, any[]>} */
  const rows = {
    parent: [], tags: [], visibility: [], styleIndex: [], attributes: [], attributeCount: [],
    scrollWidth: [], scrollHeight: [],
  };
  /** @type {Record<string, number[]>} */
  const boxes = { x: [], y: [], width: [], height: [] };
  /** @type {Record<string, any[]>} */
  const textNodes = { parent: [], before: [], values: [] };
  /** @type {Map<string, number>} */
  const styleNumbers = new Map();
  /** @type {Record<number, string>} */
  const grafts = {};
  const round = (/** @type {number} */ value) => Math.round(value * 10) / 10;

  /** @type {[WresMeasured | string, number][]} */
  const waiting = [[body, -1]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [measured, parent] = next;
    const index = elements.length;
    if (typeof measured === "string") {
      textNodes.parent.push(parent);
      textNodes.before.push(index);
      textNodes.values.push(measured);
      continue;
    }
    if (!styleNumbers.has(measured.style)) styleNumbers.set(measured.style, styleNumbers.size);
    if (measured.graft) grafts[index] = measured.graft;
    elements.push(measured.element);
    boxes.x.push(round(measured.x));
    boxes.y.push(round(measured.y));
    boxes.width.push(round(measured.width));
    boxes.height.push(round(measured.height));
    rows.parent.push(parent);
    rows.tags.push(measured.tag);
    rows.visibility.push(measured.visibility);
    rows.styleIndex.push(styleNumbers.get(measured.style));
    rows.attributes.push(measured.attributes);
    rows.attributeCount.push(measured.attributeCount);
    rows.scrollWidth.push(measured.scrollWidth);
    rows.scrollHeight.push(measured.scrollHeight);
    for (let child = measured.children.length - 1; child >= 0; child--) waiting.push([measured.children[child], index]);
  }

  const styles = [...styleNumbers.keys()].map((values) => values.split("\n"));
  return { columns: { ...wresAboutPage(more.address), ...rows, boxes, styleNames, styles, textNodes, grafts }, elements };
}

/** @param {string | null | undefined} address where a saved page once was */
function wresAboutPage(address) {
  /** @type {Record<string, string>} */
  const meta = {};
  const withoutLogins = (/** @type {string} */ text) => text.replace(/(https?:\/\/)[^/?#\s"]*@/gi, "$1").toWellFormed();
  for (const tag of document.querySelectorAll("meta[content]")) {
    const name = (tag.getAttribute("name") ?? tag.getAttribute("property"))?.toLowerCase().toWellFormed();
    if (name && !/csrf|token|nonce/.test(name)) meta[name] = withoutLogins(tag.getAttribute("content") ?? "");
  }
  const title = String(document.title).toWellFormed();
  const url = withoutLogins(location.protocol === "file:" ? (address ?? document.baseURI) : location.href);
  const root = document.scrollingElement ?? document.documentElement;
  const scripts = [...document.querySelectorAll('script[type="application/ld+json"]')];
  return {
    url, title,
    width: root.scrollWidth,
    height: root.scrollHeight,
    meta: { ...meta, title, address: url, lang: (document.documentElement.lang ?? "").toWellFormed() },
    jsonLd: scripts.map((script) => withoutLogins(script.textContent ?? "")),
  };
}
