// The address of the picture that an element shows, or would show once its lazy loader had run.
/* exported wresPictures */
/* global wresAddress */

/** An address in a srcset may hold commas; only white space, or commas at its end, finish it.
 * @param {string | null | undefined} srcset @returns {string} the largest candidate */
function wresLargestIn(srcset) {
  let best = { address: "", size: -1 };
  for (const [, address, size] of (srcset ?? "").matchAll(/[\s,]*(\S*[^\s,])(?:,+(?=\s|$)|\s*([^,]*))/gy)) {
    const candidate = { address, size: parseFloat(size) || 1 };
    if (candidate.size > best.size) best = candidate;
  }
  return best.address;
}

/** @returns {(element: Element, tag: string, names: string[], background: string, base: string) => string} */
function wresPictures() {
  const LAZY = /^(data-)?(lazy-?(load-?)?)?(src|srcset|original|original-src|lazy|lazyload|echo|url|image|img|thumb)$/;
  const LAZY_BACKGROUND = /^data-(lazy-)?(bg|bgset|bg-?image|background|background-image|src)$/;
  const STAND_IN = /^(.*[\W_])?(placeholder|spacer|blank|transparent|lazy|lazyload|loading|loader|spinner|pixel|1x1|lqip)([\W_].*)?$/i;
  const LOOKS_LIKE_ADDRESS = /^[^{[<#].*[/.]/s;
  const NO_PICTURE_PIXELS = 2;
  const BLURRED_BY = 4;
  /** @type {Map<Node, Map<string, Set<string>>>} */
  const awaitedByRoot = new Map();

  /** @param {string} css */
  const addressIn = (css) => /url\("((?:[^"\\]|\\.)*)"\)/.exec(css)?.[1].replace(/\\(.)/g, "$1") ?? "";

  /** @param {Element} element @param {string[]} names @param {RegExp} pattern */
  function deferred(element, names, pattern) {
    for (const name of names.filter((each) => each !== "src" && each !== "srcset" && pattern.test(each)).sort(byTrust)) {
      const value = (element.getAttribute(name) ?? "").trim().replace(/^url\(["']?(.*?)["']?\)$/, "$1");
      const address = name.endsWith("set") ? wresLargestIn(value) : value;
      if (LOOKS_LIKE_ADDRESS.test(address)) return address;
    }
    return "";
  }

  /** @param {string} a @param {string} b */
  function byTrust(a, b) {
    const trust = (/** @type {string} */ name) => ["srcset", "original", "src"].findIndex((end) => name.endsWith(end));
    return trust(b) - trust(a);
  }

  /** The `source` elements that apply to an image. @param {Element} image */
  function sourcesOf(image) {
    if (image.parentElement?.localName !== "picture") return [];
    return [...image.parentElement.querySelectorAll("source")].filter(({ media }) => matchMedia(media || "all").matches);
  }

  /** @param {Element} image @param {string[]} names */
  function awaited(image, names) {
    const inSources = sourcesOf(image).map((source) => deferred(source, source.getAttributeNames(), LAZY));
    return inSources.find(Boolean) || deferred(image, names, LAZY);
  }

  /** One file that stands where different pictures are awaited is a placeholder, whatever it looks like.
   * @param {HTMLImageElement} image */
  function standsForSeveral(image) {
    const root = /** @type {Document} */ (image.getRootNode());
    let bySource = awaitedByRoot.get(root);
    if (!bySource) {
      awaitedByRoot.set(root, (bySource = new Map()));
      for (const other of root.querySelectorAll("img")) {
        const address = awaited(other, other.getAttributeNames());
        const shown = other.currentSrc || other.src;
        if (address) bySource.set(shown, (bySource.get(shown) ?? new Set()).add(address));
      }
    }
    return (bySource.get(image.currentSrc || image.src)?.size ?? 0) > 1;
  }

  /** @param {string} address */
  const isNamedStandIn = (address) =>
    address.startsWith("data:") || STAND_IN.test(address.replace(/[?#].*/s, "").split("/").pop() ?? "");

  /** Pages keep the real picture in a `noscript` for readers without scripts. @param {Element} image */
  function withoutScripts(image) {
    const twin = image.nextElementSibling?.localName === "noscript" ? image.nextElementSibling.textContent : "";
    return /<img[^>]*\ssrc=["']([^"']+)/.exec(twin ?? "")?.[1].replaceAll("&amp;", "&") ?? "";
  }

  /** @param {HTMLImageElement} image @param {string[]} names @param {string} background */
  function ofImage(image, names, background) {
    const { naturalWidth: width, naturalHeight: height } = image;
    const offered = () => [...sourcesOf(image), image].map((each) => wresLargestIn(each.srcset)).find(Boolean);
    const shown = image.currentSrc || offered() || image.getAttribute("src")?.trim() || "";
    const isEmpty = !shown || shown === "about:blank" || (width > 0 && Math.max(width, height) <= NO_PICTURE_PIXELS);
    const real = awaited(image, names) || withoutScripts(image);
    if (!real) return isEmpty ? addressIn(background) || (shown.startsWith("data:") ? "" : shown) : shown;
    const isBlurred = width > 0 && width * BLURRED_BY <= image.width;
    const hasFailed = !width && image.complete;
    return isEmpty || isBlurred || hasFailed || isNamedStandIn(shown) || standsForSeveral(image) ? real : shown;
  }

  /** @param {Element} element @param {string} tag @param {string[]} names @param {string} background */
  function pictureOf(element, tag, names, background) {
    if (tag === "img") return ofImage(/** @type {HTMLImageElement} */ (element), names, background);
    if (tag === "video" && names.includes("poster")) return element.getAttribute("poster");
    if (tag === "image") return element.getAttribute("href") ?? element.getAttribute("xlink:href");
    const shown = background === "none" ? "" : addressIn(background);
    if ((shown && !isNamedStandIn(shown)) || !names.some((name) => name.startsWith("data-"))) return shown;
    const real = /^(iframe|script|source|video|audio)$/.test(tag) ? "" : deferred(element, names, LAZY_BACKGROUND);
    // Links and sliders use `data-src` for other things too.
    const isPicture = names.some((name) => /^data-(lazy-)?b/.test(name) && LAZY_BACKGROUND.test(name)) ||
      (/\.(jpe?g|png|webp|avif|gif)\b/i.test(real) && !element.querySelector("img"));
    return (isPicture && real) || shown;
  }

  return (element, tag, names, background, base) => {
    const address = pictureOf(element, tag, names, background);
    return address ? wresAddress(address, base) : "";
  };
}
