// Measures an element and all inside it. It changes nothing in the page.
/* exported wresReader */
/* global wresAddress, wresCaptions, wresChildrenOf, wresFrameDocument, wresIsAboutToFadeIn,
   wresIsForScreenReaders, wresPictures, wresXPaths */

/**
 * @typedef {{x: number, y: number, width: number, height: number}} WresBox
 * @typedef {WresBox & {
 *   element: Element, tag: string, visibility: number, style: string, attributes: Record<string, string>,
 *   attributeCount: number, scrollWidth: number, scrollHeight: number, graft: string,
 *   children: (WresMeasured | string)[], remembered?: boolean,
 * }} WresMeasured `style` is the values of `styleNames`, a line each
 *
 * @typedef {object} WresSetting what an element takes over from those around it
 * @property {number} state the visibility of all inside
 * @property {boolean} unveiled `visibility: hidden` is about to be lifted
 * @property {boolean} parentSeen
 * @property {WresBox} around the nearest box
 * @property {{x: number, y: number, base: string}} frame where its document's viewport lies, and its base address
 *
 * @typedef {object} WresReading
 * @property {(element: Element) => boolean} [isForeign] elements that are not the page's own
 * @property {Set<Element>} [hidden] elements to take as hidden
 * @property {string | null} [address] where a saved page once was
 * @property {number} [maxElements]
 * @property {number} [maxDepth]
 */

/** @param {WresReading} reading */
function wresReader({ isForeign, hidden, address, maxElements = Infinity, maxDepth = Infinity }) {
  const [HIDDEN, SHOWN, SCREEN_READER, ON_HOVER] = [0, 1, 2, 3];
  const styleNames = [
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
  const NO_CONTENT = new Set(["script", "style", "template", "textarea", "iframe", "title", "noframes"]);
  const SHOWS_VALUE = /^(text|search|email|url|tel|number|range|date|datetime-local|month|week|time)$/;
  const SECRET = /passw|pwd|one-time-code|\bcc-|csrf|token|secret/i;
  const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };
  const NO_STYLES = "\n".repeat(styleNames.length - 1);
  const [pictureOf, isCaption, xpathOf] = [wresPictures(), wresCaptions(), wresXPaths()];

  /** A saved page's links lead to where it came from, unless it names a base itself. @param {string} base */
  const linkBase = (base) => (address && base.startsWith("file:") ? address : base);

  /** What a form control shows. Secrets are never read. @param {any} control @param {string} tag @returns {string} */
  function valueOf(control, tag) {
    if (tag === "progress" || tag === "meter") return control.hasAttribute("value") ? String(control.value ?? "") : "";
    if (tag !== "select" && tag !== "textarea" && !(tag === "input" && SHOWS_VALUE.test(control.type))) return "";
    // A "show password" button turns the field into a text field.
    const names = ["autocomplete", "name", "id"].map((name) => control.getAttribute(name)).join(" ");
    if (SECRET.test(names) || !control.checkVisibility() || getComputedStyle(control).getPropertyValue("-webkit-text-security") !== "none") return "";
    const value = tag === "select" ? [...(control.selectedOptions ?? [])].map(({ label }) => label).join(", ") : control.value;
    return (value ?? "").replace(/\s+/g, " ").trim();
  }

  /** @param {Element} element @param {string} tag @param {string[]} names @param {string} background @param {string} base */
  function attributesOf(element, tag, names, background, base) {
    /** @type {Record<string, string>} */
    const kept = {};
    for (const name of names) {
      if (ATTRIBUTES.has(name)) kept[name] = (element.getAttribute(name) ?? "").toWellFormed();
      else if (name === "href") kept.href = wresAddress(element.getAttribute(name) ?? "", linkBase(base));
      else if (name === "style") {
        // Stars and bars are drawn by a width in percent.
        const width = /** @type {HTMLElement} */ (element).style?.width;
        if (typeof width === "string" && /^[\d.]+%$/.test(width)) kept.width = width;
      }
    }
    if (tag === "input" && /** @type {HTMLInputElement} */ (element).checked) kept.checked = "";
    if (tag === "select" && /** @type {HTMLSelectElement} */ (element).selectedIndex >= 0) kept.selected = "";
    const value = valueOf(element, tag);
    if (value) kept.value = value.toWellFormed();
    const picture = pictureOf(element, tag, names, background, base);
    if (picture) kept.picture = picture;
    return kept;
  }

  /** @param {Element} element @param {string} display @param {WresSetting["frame"]} frame @returns {WresBox} */
  function boxOf(element, display, frame) {
    /** @type {Element | Range} */
    let extent = element;
    if (display === "contents") (extent = new Range()).selectNodeContents(element);
    const { x, y, width, height } = extent.getBoundingClientRect();
    return { x: x + frame.x, y: y + frame.y, width, height };
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {string} display @param {WresSetting} outer
   * @returns {WresSetting} */
  function settingOf(element, style, display, outer) {
    const { frame } = outer;
    const gone = { state: HIDDEN, unveiled: false, parentSeen: false, around: NOWHERE, frame };
    if (outer.state === HIDDEN || hidden?.has(element)) return gone;
    if (display !== "contents" && !element.checkVisibility()) {
      const showsOnHover = display === "none" ? outer.parentSeen && isCaption(element, style) : outer.state === ON_HOVER;
      return showsOnHover ? { ...outer, state: ON_HOVER, unveiled: true } : gone;
    }
    const around = boxOf(element, display, frame);
    let { state, unveiled } = outer;
    if (wresIsForScreenReaders(element, style, style.position, around)) state = SCREEN_READER;
    let seen = unveiled || style.visibility === "visible";
    if (!seen && outer.parentSeen && state === SHOWN) {
      if (isCaption(element, style)) state = ON_HOVER;
      seen = unveiled = state === ON_HOVER || element === document.body || wresIsAboutToFadeIn(element, style, around);
    }
    return { state, unveiled, parentSeen: seen, around, frame };
  }

  /** @param {Element} element @param {WresSetting} outer @param {boolean} moved */
  function measure(element, outer, moved) {
    const tag = element.localName.toLowerCase();
    const style = getComputedStyle(element);
    const { display } = style;
    const setting = settingOf(element, style, display, outer);
    const isRendered = setting.state !== HIDDEN;
    let values = display;
    if (outer.state === HIDDEN) values += NO_STYLES;
    else for (let next = 1; next < styleNames.length; next++) values += `\n${style.getPropertyValue(styleNames[next])}`;
    const names = element.getAttributeNames();
    const { x, y, width, height } = setting.around;
    /** @type {WresMeasured} */
    const measured = {
      element, tag, x, y, width, height,
      visibility: setting.parentSeen ? setting.state : HIDDEN,
      style: values,
      attributes: attributesOf(element, tag, names, style.backgroundImage, outer.frame.base),
      attributeCount: names.length,
      scrollWidth: isRendered ? element.scrollWidth : 0,
      scrollHeight: isRendered ? element.scrollHeight : 0,
      graft: moved ? xpathOf(element) : "",
      children: [],
    };
    return { measured, setting, display, layout: isRendered && /flex|grid/.test(display) ? style : null };
  }

  /** @param {Element} element @param {Document} inner @param {WresSetting} setting @returns {WresSetting} */
  function withinFrame(element, inner, setting) {
    const x = setting.around.x + element.clientLeft + (inner.defaultView?.scrollX ?? 0);
    const y = setting.around.y + element.clientTop + (inner.defaultView?.scrollY ?? 0);
    return { ...setting, frame: { x, y, base: inner.baseURI } };
  }

  /** `display: contents` makes no box, so such an element gets the one around its children. @param {WresMeasured} measured */
  function wrapChildren(measured) {
    for (const child of measured.children) {
      if (typeof child !== "string" && child.visibility === SHOWN) wresExtend(measured, child);
    }
  }

  /** Past a limit, it throws a RangeError whose cause is the limit and its unit.
   * @param {Element} root @param {{x: number, y: number}} origin where its viewport lies on the page */
  function read(root, origin) {
    const frame = { ...origin, base: root.baseURI };
    /** @type {WresMeasured["children"]} */
    const result = [];
    /** @type {[Node, WresMeasured["children"], WresSetting, boolean, number][]} */
    const waiting = [[root, result, { state: SHOWN, unveiled: false, parentSeen: true, around: NOWHERE, frame }, false, 0]];
    const boxless = [];
    let count = 0;
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [node, siblings, outer, wasMoved, depth] = next;
      if (node.nodeType === Node.TEXT_NODE) siblings.push((node.nodeValue ?? "").replace(/\s+/g, " ").toWellFormed());
      const element = /** @type {Element} */ (node);
      if (!element.localName || isForeign?.(element)) continue;
      if (++count > maxElements) throw new RangeError("too large", { cause: [maxElements, "elements"] });
      if (depth > maxDepth) throw new RangeError("too deep", { cause: [maxDepth, "levels of nesting"] });
      const { measured, setting, display, layout } = measure(element, outer, wasMoved);
      const { tag, children } = measured;
      siblings.push(measured);
      if (display === "contents") boxless.push(measured);
      const inner = measured.visibility === SHOWN && measured.width > 1 ? wresFrameDocument(element) : null;
      if (inner) waiting.push([inner.body, children, withinFrame(element, inner, setting), true, depth + 1]);
      // Where scripts run, a `noscript` holds its markup as text.
      if (NO_CONTENT.has(tag) || (tag === "noscript" && !element.firstElementChild)) continue;
      const { nodes, moved } = wresChildrenOf(element, tag, layout);
      for (let child = nodes.length - 1; child >= 0; child--) waiting.push([nodes[child], children, setting, moved, depth + 1]);
    }
    boxless.reverse().forEach(wrapChildren);
    return /** @type {WresMeasured} */ (result[0]);
  }

  return { styleNames, read };
}

/** Make a box cover another too. An empty box covers nothing. @param {WresBox} box @param {WresBox} other */
function wresExtend(box, other) {
  if (!other.width && !other.height) return;
  const from = box.width || box.height ? box : other;
  const [x, y] = [Math.min(from.x, other.x), Math.min(from.y, other.y)];
  const width = Math.max(from.x + from.width, other.x + other.width) - x;
  const height = Math.max(from.y + from.height, other.y + other.height) - y;
  Object.assign(box, { x, y, width, height });
}
