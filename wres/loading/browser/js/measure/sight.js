// What a reader sees although it is hidden now, and what is rendered although no reader sees it.
/* exported wresIsForScreenReaders, wresIsAboutToFadeIn, wresCaptions */

/** @param {Element} element @param {CSSStyleDeclaration} style @param {string} position
 * @param {{x: number, y: number, width: number, height: number}} box in page pixels */
function wresIsForScreenReaders(element, style, position, box) {
  const FAR = 2000;
  const isPlaced = position === "absolute" || position === "fixed";
  // A right-to-left page overflows to the left, where its readers can scroll.
  if (box.y + box.height < -FAR || (box.x + box.width < -FAR && (isPlaced || style.direction !== "rtl"))) return true;
  if (!isPlaced) return false;
  if (box.width <= 1 && box.height <= 1 && style.overflowX !== "visible") return true;
  if (box.x > innerWidth + FAR && style.direction === "rtl") return true;
  if (/^rect\([01]px, [01]px, [01]px, [01]px\)$/.test(style.clip)) return true;
  return /^inset\((50|100)%\)$/.test(style.clipPath) && !element.firstElementChild;
}

/** Scroll effects keep a place in the flow for an invisible element until the reader gets there.
 * @param {Element} element @param {CSSStyleDeclaration} style @param {{y: number, height: number}} box */
function wresIsAboutToFadeIn(element, style, box) {
  if (box.y + box.height < innerHeight * 0.8 || !box.height || !/static|relative/.test(style.position)) return false;
  const isAnimated = /[1-9]/.test(style.transitionDuration + style.animationDuration);
  return /** @type {HTMLElement} */ (element).style?.animationName === "none" || (isAnimated && style.opacity === "0");
}

/** @returns {(element: Element, style: CSSStyleDeclaration) => boolean} whether a hidden element is a hover caption */
function wresCaptions() {
  const MOST_LINKS = 3;
  const MOST_LEVELS_UP = 3;
  const SMALLEST_PICTURE = 48;
  /** @type {Map<Node, {selectors: string[], complete: boolean}>} */
  const rulesByRoot = new Map();

  /** What `:hover` reveals, as selectors that match without it. @param {Document | ShadowRoot} root */
  function revealed(root) {
    const found = { selectors: /** @type {string[]} */ ([]), complete: true };
    /** @type {[any, string][]} */
    const holders = [...root.styleSheets, ...root.adoptedStyleSheets].map((sheet) => [sheet, ""]);
    for (const [holder, outer] of holders) {
      try {
        for (const rule of holder.cssRules) {
          const selector = rule.selectorText?.replaceAll("&", `:is(${outer})`) ?? outer;
          if (rule.styleSheet || rule.cssRules?.length) holders.push([rule.styleSheet ?? rule, selector]);
          if (!selector.includes(":hover") || !rule.style) continue;
          const { display, visibility } = rule.style;
          if ((display && display !== "none") || visibility === "visible") {
            found.selectors.push(`:is(${selector.replaceAll(":hover", ":where(*)")})`);
          }
        }
      } catch {
        // A sheet from another origin cannot be read.
        found.complete = false;
      }
    }
    return found;
  }

  /** The width of the picture that the element belongs to, or 0. @param {Element} element */
  function pictureWidth(element) {
    let around = element.parentElement;
    for (let level = 0; around && level < MOST_LEVELS_UP; level++, around = around.parentElement) {
      const images = around.getElementsByTagName("img");
      if (images[2]) return 0;
      const picture = images[0] ?? (getComputedStyle(around).backgroundImage.includes("url(") ? around : null);
      const width = picture?.getBoundingClientRect().width ?? 0;
      if (width >= SMALLEST_PICTURE && width * 2 >= around.getBoundingClientRect().width) return width;
    }
    return 0;
  }

  /** Where the rules cannot be read, the shape must tell: a caption spans its picture, a badge does not.
   * @param {Element} element @param {CSSStyleDeclaration} style @param {number} width */
  function spansPicture(element, style, width) {
    if (style.position !== "absolute") return false;
    if (style.display !== "none") return Math.abs(element.getBoundingClientRect().width - width) < width / 5;
    return style.width === "100%" || (style.left === "0px" && style.right === "0px");
  }

  return (element, style) => {
    // Menus and buttons appear on hover too.
    if (element.matches("button, [role=button], [class*=button], [class*=btn]")) return false;
    if (element.getElementsByTagName("a")[MOST_LINKS] || element.closest("nav, [role=menu], select, svg")) return false;
    const width = element.textContent?.trim() ? pictureWidth(element) : 0;
    if (!width) return false;
    const root = /** @type {Document} */ (element.getRootNode());
    const rules = rulesByRoot.get(root) ?? revealed(root);
    rulesByRoot.set(root, rules);
    if (rules.selectors.length && element.matches(rules.selectors.join())) return true;
    return !rules.complete && spansPicture(element, style, width);
  };
}
