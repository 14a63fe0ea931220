// Where the captured elements are now, and which of them a pointer means.
/* exported WresGeometry */

class WresGeometry {
  /** @param {Element[]} elements in document order @param {number[]} parents @param {number[]} visibility */
  constructor(elements, parents, visibility) {
    this.elements = elements;
    this.parents = parents;
    this.visibility = visibility;
    this.indices = new Map(elements.map((element, index) => [element, index]));
  }

  /** @param {number} index @returns {Box} */
  box(index) {
    const element = this.elements[index];
    let { x, y, width, height } = element.getBoundingClientRect();
    if (!width && !height && getComputedStyle(element).display === "contents") {
      const range = element.ownerDocument.createRange();
      range.selectNodeContents(element);
      ({ x, y, width, height } = range.getBoundingClientRect());
    }
    for (let owner = element.ownerDocument; owner !== document; ) {
      const frame = owner.defaultView?.frameElement;
      if (!frame) break;
      const outer = frame.getBoundingClientRect();
      x += outer.x + frame.clientLeft;
      y += outer.y + frame.clientTop;
      owner = frame.ownerDocument;
    }
    return [x, y, width, height];
  }

  /** @param {number} index @param {number} x @param {number} y */
  covers(index, x, y) {
    const [left, top, width, height] = this.box(index);
    return x >= left && x < left + width && y >= top && y < top + height;
  }

  /**
   * The element that a reader sees at a point. Cards often lie under an empty link or a stretched
   * pseudo-element, which the browser's own hit test would answer with.
   * @param {Element[]} stack what the browser finds there, topmost first @param {number} x @param {number} y
   */
  elementAt(stack, x, y) {
    for (const element of stack) {
      const index = this.indices.get(element);
      if (index !== undefined && this.covers(index, x, y) && this.showsSomething(index)) {
        return this.smallestInside(index, x, y);
      }
    }
    return 0;
  }

  /** Reaches what hit tests miss: shadow trees, frames, `pointer-events: none`.
   * @param {number} root @param {number} x @param {number} y */
  smallestInside(root, x, y) {
    let [best, least] = [root, Infinity];
    for (let index = root + 1; this.parents[index] >= root; index += 1) {
      if (!this.isShown(index) || !this.covers(index, x, y) || !this.showsSomething(index)) continue;
      const [, , width, height] = this.box(index);
      if (width * height <= least) [best, least] = [index, width * height];
      // The strokes of a drawing are no parts of their own.
      if (best === index && this.elements[index].localName === "svg") break;
    }
    return best;
  }

  /** @param {number} index */
  isShown(index) {
    const [SHOWN, ON_HOVER] = [1, 3];
    return this.visibility[index] === SHOWN || this.visibility[index] === ON_HOVER;
  }

  /** @param {number} index */
  showsSomething(index) {
    const element = this.elements[index];
    return (
      this.parents[index + 1] === index ||
      element.matches("img, svg, video, canvas, input, select") ||
      Boolean(element.textContent?.trim()) ||
      getComputedStyle(element).backgroundImage.includes("url(")
    );
  }

  /** Scroll what lies under a point as the wheel would: the innermost element that can still move.
   * @param {number} index @param {number} left @param {number} top */
  scroll(index, left, top) {
    for (let at = index; at >= 0; at = this.parents[at]) {
      const element = this.elements[at];
      const { overflowX, overflowY } = getComputedStyle(element);
      if (!/auto|scroll/.test(Math.abs(top) >= Math.abs(left) ? overflowY : overflowX)) continue;
      const before = element.scrollLeft + element.scrollTop;
      element.scrollBy({ left, top, behavior: "instant" });
      if (element.scrollLeft + element.scrollTop !== before) return;
    }
    window.scrollBy({ left, top, behavior: "instant" });
  }
}
