// The tree that a reader sees: through open shadow roots, slots and frames, and in CSS order.
/* exported wresAll, wresParentOf, wresChildrenOf, wresFrameDocument, wresXPaths, wresAddress */

/** The document in a frame, if it is the page's own: of the same origin, or saved beside it.
 * @param {Element} element @returns {Document | null} */
function wresFrameDocument(element) {
  if (element.localName !== "iframe" && element.localName !== "frame") return null;
  try {
    const inner = /** @type {HTMLIFrameElement} */ (element).contentDocument;
    if (!inner?.body?.hasChildNodes()) return null;
    const { protocol, host } = inner.location;
    return protocol === "about:" || (protocol === location.protocol && host === location.host) ? inner : null;
  } catch {
    return null;
  }
}

/** Like querySelectorAll, into shadow roots and frames too.
 * @param {string} selector @returns {HTMLElement[]} */
function wresAll(selector) {
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const element = /** @type {Element} */ (walker.currentNode);
      const inner = element.shadowRoot ?? wresFrameDocument(element);
      if (inner) roots.push(inner);
    }
  }
  return roots.flatMap((root) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]));
}

/** @param {Element} element @returns {HTMLElement | null} */
function wresParentOf(element) {
  // A form's fields hide its properties of the same name.
  const parent = Reflect.get(Node.prototype, "parentNode", element);
  if (parent?.nodeType === Node.DOCUMENT_NODE) return /** @type {any} */ (parent).defaultView?.frameElement ?? null;
  return /** @type {any} */ (parent?.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? Reflect.get(parent, "host") : parent);
}

/**
 * @param {Element} element @param {string} tag @param {CSSStyleDeclaration | null} layout of a flex or grid box
 * @returns {{nodes: Node[], moved: boolean}} `moved` if they are not its DOM children in their DOM order
 */
function wresChildrenOf(element, tag, layout) {
  if (tag === "slot") {
    const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes?.() ?? [];
    if (assigned.length) return { nodes: assigned, moved: true };
  }
  const { shadowRoot } = element;
  /** @type {Node[]} */
  const nodes = [];
  for (let child = (shadowRoot ?? element).firstChild; child; child = child.nextSibling) nodes.push(child);
  const ordered = layout && wresInCssOrder(nodes, layout);
  return { nodes: ordered ?? nodes, moved: Boolean(shadowRoot || ordered) };
}

/** Null where that is the order they have. Two boxes that change sides are layout, and no list.
 * @param {Node[]} nodes @param {CSSStyleDeclaration} layout @returns {Node[] | null} */
function wresInCssOrder(nodes, layout) {
  const elements = /** @type {Element[]} */ (nodes.filter((node) => "localName" in node));
  if (elements.length < 3 || nodes.some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim())) return null;
  const ranked = elements.map((element) => ({ element, order: Number(getComputedStyle(element).order) }));
  const ordered = ranked.sort((a, b) => a.order - b.order).map(({ element }) => element);
  if (layout.display.endsWith("flex") && layout.flexDirection === "column-reverse") ordered.reverse();
  return ordered.some((element, place) => element !== elements[place]) ? ordered : null;
}

/** Full XPaths, as wres.page.xpath writes them. They go on behind `#shadow-root` and `#document`.
 * @returns {(element: Element) => string} valid until the page changes */
function wresXPaths() {
  /** @type {Map<Element, string>} */
  const steps = new Map();

  /** @param {ParentNode} parent */
  function nameChildren(parent) {
    const children = /** @type {Element[]} */ ([...parent.childNodes].filter((node) => "localName" in node));
    const within = { [Node.DOCUMENT_FRAGMENT_NODE]: "#shadow-root/", [Node.DOCUMENT_NODE]: "#document/" };
    const prefix = parent === document ? "" : (Reflect.get(within, parent.nodeType) ?? "");
    for (const [tag, alike] of Map.groupBy(children, (child) => child.localName.toLowerCase())) {
      alike.forEach((child, place) => steps.set(child, prefix + (alike.length > 1 ? `${tag}[${place + 1}]` : tag)));
    }
  }

  return (element) => {
    let path = "";
    for (let at = /** @type {Element | null} */ (element); at; at = wresParentOf(at)) {
      if (!steps.has(at)) nameChildren(Reflect.get(Node.prototype, "parentNode", at) ?? document);
      path = `/${steps.get(at)}${path}`;
    }
    return path;
  };
}

/** @param {string} address @param {string} base @returns {string} absolute and without a login, or empty if it is no address */
function wresAddress(address, base) {
  try {
    const url = new URL(address, base);
    if (url.username || url.password) url.username = url.password = "";
    return url.href;
  } catch {
    return "";
  }
}
