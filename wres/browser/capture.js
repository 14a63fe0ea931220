// Measures the whole document in one pass. `wres capture` and the extension both run this file.
// @ts-check

/**
 * @param {(element: Element) => boolean} [isForeign] elements that are not the page's own
 * @returns {{columns: object, elements: Element[]}} the columns of a Page, and the element behind each row
 */
// eslint-disable-next-line no-unused-vars
function wresCapture(isForeign = () => false) {
  const [HIDDEN, SHOWN, SCREEN_READER] = [0, 1, 2];
  const STYLES = [
    "display", "position", "float", "opacity", "overflow-x", "z-index", "cursor", "direction",
    "color", "background-color", "font-family", "font-size", "font-weight", "font-style", "line-height",
    "text-decoration-line", "text-align", "vertical-align", "list-style-type",
    "margin", "padding", "border-width",
  ];
  const ATTRIBUTES = new Set([
    "id", "class", "alt", "title", "type", "role", "name", "rel", "lang", "placeholder", "hidden",
    "aria-label", "aria-hidden", "aria-modal", "itemprop", "itemtype", "itemscope", "content", "datetime",
    "colspan", "rowspan", "scope", "start", "reversed", "disabled", "contenteditable",
  ]);
  const NO_CONTENT = new Set(["script", "style", "noscript", "template", "textarea", "iframe", "title"]);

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
  /** @type {string[][]} */
  const styles = [];
  const { scrollX, scrollY } = window;

  /** @param {string} address */
  function absolute(address) {
    try {
      return new URL(address, document.baseURI).href;
    } catch {
      return "";
    }
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style */
  function pictureOf(element, style) {
    if (element instanceof HTMLImageElement) return element.currentSrc || element.src;
    const background = /url\("((?:[^"\\]|\\.)*)"\)/.exec(style.backgroundImage);
    return background ? absolute(background[1]) : "";
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style */
  function attributesOf(element, style) {
    /** @type {Record<string, string>} */
    const kept = {};
    for (const name of element.getAttributeNames()) {
      if (ATTRIBUTES.has(name)) kept[name] = (element.getAttribute(name) ?? "").toWellFormed();
      else if (name === "href") kept.href = absolute(element.getAttribute(name) ?? "");
    }
    if (element instanceof HTMLInputElement && element.checked) kept.checked = "";
    if (element instanceof HTMLSelectElement && element.selectedIndex >= 0) kept.selected = "";
    const picture = pictureOf(element, style);
    if (picture) kept.picture = picture;
    return kept;
  }

  /** @param {DOMRect} box @param {CSSStyleDeclaration} style */
  function isForScreenReaders(box, style) {
    if (box.right + scrollX < -2000 || box.bottom + scrollY < -2000) return true;
    if (style.position !== "absolute" && style.position !== "fixed") return false;
    if (box.width <= 1 && box.height <= 1 && style.overflowX !== "visible") return true;
    return /^rect\([01]px, [01]px, [01]px, [01]px\)$/.test(style.clip);
  }

  /** @param {Element} element @param {number} parent @param {number} inherited */
  function measure(element, parent, inherited) {
    const style = getComputedStyle(element);
    const values = STYLES.map((name) => (inherited === HIDDEN && name !== "display" ? "" : style.getPropertyValue(name)));
    const rendered = inherited !== HIDDEN && (values[0] === "contents" || element.checkVisibility());
    let box = element.getBoundingClientRect();
    if (rendered && values[0] === "contents") {
      const range = document.createRange();
      range.selectNodeContents(element);
      box = range.getBoundingClientRect();
    }
    const state = !rendered ? HIDDEN : inherited === SCREEN_READER || isForScreenReaders(box, style) ? SCREEN_READER : SHOWN;
    const key = values.join("|");
    if (!styleNumbers.has(key)) styleNumbers.set(key, styles.push(values) - 1);
    const round = (/** @type {number} */ value) => (rendered ? Math.round(value * 10) / 10 : 0);
    boxes.x.push(round(box.x + scrollX));
    boxes.y.push(round(box.y + scrollY));
    boxes.width.push(round(box.width));
    boxes.height.push(round(box.height));
    rows.parent.push(parent);
    rows.tags.push(element.localName.toLowerCase());
    rows.visibility.push(parent < 0 ? SHOWN : rendered && style.visibility === "visible" ? state : HIDDEN);
    rows.styleIndex.push(styleNumbers.get(key));
    rows.attributes.push(attributesOf(element, style));
    rows.attributeCount.push(element.attributes.length);
    rows.scrollWidth.push(rendered ? element.scrollWidth : 0);
    rows.scrollHeight.push(rendered ? element.scrollHeight : 0);
    elements.push(element);
    return state;
  }

  /** @type {[Node, number, number][]} */
  const waiting = [[document.body ?? document.documentElement, -1, SHOWN]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, parent, inherited] = next;
    if (node instanceof Text) {
      textNodes.parent.push(parent);
      textNodes.before.push(elements.length);
      textNodes.values.push(node.data.replace(/\s+/g, " ").toWellFormed());
    } else if (node instanceof Element && !isForeign(node)) {
      const index = elements.length;
      const state = measure(node, parent, inherited);
      if (NO_CONTENT.has(node.localName)) continue;
      for (let child = node.lastChild; child; child = child.previousSibling) waiting.push([child, index, state]);
    }
  }

  /** @type {Record<string, string>} */
  const meta = {};
  for (const tag of document.querySelectorAll("meta[content]")) {
    const name = tag.getAttribute("name") ?? tag.getAttribute("property");
    if (name && !/csrf|token|nonce/i.test(name)) meta[name.toLowerCase()] = (tag.getAttribute("content") ?? "").toWellFormed();
  }
  const title = String(document.title).toWellFormed();
  const url = location.protocol === "file:" ? document.baseURI : location.href;
  const root = document.scrollingElement ?? document.documentElement;
  const columns = {
    url, title, ...rows, boxes, styleNames: STYLES, styles, textNodes, grafts: {},
    width: root.scrollWidth,
    height: root.scrollHeight,
    meta: { ...meta, title, address: url, lang: document.documentElement.lang ?? "" },
    jsonLd: [...document.querySelectorAll('script[type="application/ld+json"]')].map((script) => script.textContent ?? ""),
  };
  return { columns, elements };
}
