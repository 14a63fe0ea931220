// The transparent sheet over the page: it takes the pointer and shows the highlights.

import { byId, make } from "./dom.js";
import { textOf } from "./labels.js";

/** @typedef {{element: number, label?: string, kind?: string, caption?: string}} Highlight */

export class Stage {
  /** @param {import("./annotator.js").Annotator} annotator */
  constructor(annotator) {
    this.annotator = annotator;
    /** @type {{x: number, y: number} | null} */
    this.pointer = null;
    /** The element behind the row of the table that the pointer is on. @type {number | null} */
    this.pointedAt = null;
    this.drawing = false;
    this.outdated = false;

    const stage = byId("stage");
    stage.addEventListener("pointermove", ({ x, y }) => this.point({ x, y }));
    stage.addEventListener("pointerleave", () => this.point(null));
    stage.addEventListener("click", ({ x, y, shiftKey }) => {
      const alone = shiftKey === byId("alike").checked;
      annotator.run(() => annotator.click(x, y, alone));
    });
    const turn = (/** @type {WheelEvent} */ event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      annotator.page.ask("scroll", event.x, event.y, event.deltaX, event.deltaY);
    };
    stage.addEventListener("wheel", turn, { passive: false });
  }

  /** @param {{x: number, y: number} | null} pointer */
  point(pointer) {
    this.pointer = pointer;
    this.draw();
  }

  /** @param {number} distance */
  scroll(distance) {
    const { x, y } = this.pointer ?? { x: byId("stage").clientWidth / 2, y: innerHeight / 2 };
    this.annotator.page.ask("scroll", x, y, 0, distance);
  }

  /** Calls that come while one is under way add up to one more. */
  async draw() {
    this.outdated = true;
    if (this.drawing) return;
    this.drawing = true;
    while (this.outdated) {
      this.outdated = false;
      // While the page is measured again, an index may name nothing; the next drawing is right.
      await this.drawOnce().catch(() => {});
    }
    this.drawing = false;
  }

  async drawOnce() {
    const highlights = [...this.labelled(), ...(await this.pointed())];
    const boxes = await this.annotator.page.ask("boxes", highlights.map(({ element }) => element));
    const inSight = highlights.flatMap((highlight, index) => {
      const [, y, width, height] = boxes[index];
      return (width || height) && y < innerHeight && y + height > 0 ? [markFor(highlight, boxes[index])] : [];
    });
    byId("marks").replaceChildren(...inSight);
  }

  /** @returns {Highlight[]} */
  labelled() {
    const { session, selection, outcome } = this.annotator;
    const view = session.view?.draft.verdict === "accept" ? session.view : undefined;
    const offenders = outcome?.status === "invalid" ? (view?.problems ?? []) : [];
    return [
      ...(view?.marks ?? []),
      ...session.pending.flatMap((action) => (action.kind === "label" ? [{ ...action, kind: "pending" }] : [])),
      ...offenders.flatMap(({ element }) => (element === null ? [] : [{ element, kind: "offender" }])),
      ...(selection ? [{ element: selection.element, kind: "selected" }] : []),
    ];
  }

  /** @returns {Promise<Highlight[]>} */
  async pointed() {
    const { page, tool, tree } = this.annotator;
    if (!this.pointer) return this.pointedAt === null ? [] : [{ element: this.pointedAt, kind: "hover" }];
    const { element } = await page.ask("elementAt", this.pointer.x, this.pointer.y);
    const caption = tool ? `${textOf(tool)} · ${tree.describe(element)}` : tree.describe(element);
    return [{ element, kind: "hover", label: tool?.label, caption }];
  }
}

/** @param {Highlight} highlight @param {Box} box */
function markFor({ label, kind, caption }, [x, y, width, height]) {
  const mark = make("div", { className: `mark ${kind ?? ""} ${y < 24 ? "at-top" : ""}` });
  if (label) mark.dataset.label = label;
  if (caption) mark.append(make("span", {}, caption));
  Object.assign(mark.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return mark;
}
