// What each gesture does. Gestures run one after another, so quick clicks keep their order.

import { download } from "./dom.js";
import { toolAfter, sameTool } from "./labels.js";
import { ServerError } from "./links.js";
import { Session } from "./session.js";
import { Tree } from "./tree.js";

const RETRY_MS = 2000;

/** @typedef {{element: number, origin: number, action?: Action & {kind: "label"}}} Selection */

export class Annotator {
  /** @param {import("./links.js").PageLink} page @param {string} columns */
  constructor(page, columns) {
    this.page = page;
    this.tree = new Tree(columns);
    this.session = new Session(this.tree.url, columns);
    /** @type {Tool | null} */
    this.tool = null;
    /** `action` is the labelling that a move of the selection corrects. @type {Selection | null} */
    this.selection = null;
    /** @type {Saved | Taken | null} */
    this.outcome = null;
    /** @type {Error | null} */
    this.failure = null;
    this.paused = false;
    this.blocked = false;
    this.unfinished = 0;
    this.line = Promise.resolve();
    this.retry = 0;
    this.onChange = () => {};
  }

  get serverDown() {
    return this.failure instanceof ServerError && this.failure.kind === "down";
  }

  /** @param {() => unknown} gesture */
  run(gesture) {
    this.unfinished += 1;
    this.onChange();
    this.line = this.line.then(async () => {
      clearTimeout(this.retry);
      try {
        await gesture();
        await this.sync();
        this.failure = null;
      } catch (error) {
        this.failure = /** @type {Error} */ (error);
        if (this.serverDown) this.retry = setTimeout(() => this.run(() => {}), RETRY_MS);
        // A step that the server refuses would block every later one.
        else while (this.session.pending.length) this.session.steps.pop();
      }
      this.unfinished -= 1;
      this.onChange();
    });
  }

  async sync() {
    const first = !this.session.opened;
    await this.session.sync();
    const view = this.session.view;
    if (first && !view?.rows.length && view?.draft.verdict === "accept") this.tool ??= { label: "item" };
    if (this.selection?.action && typeof view?.focus === "number") this.selection.element = view.focus;
  }

  /** @param {Action} action */
  act(action) {
    if (!this.session.opened) return;
    this.session.add(action);
    this.outcome = null;
    this.selection = null;
  }

  /** @param {number} x @param {number} y @param {boolean} alone */
  async click(x, y, alone) {
    if (!this.session.opened) return;
    if ((await this.page.ask("elementAt", x, y)).unknown) await this.measureAgain();
    const { element } = await this.page.ask("elementAt", x, y);
    const tool = this.tool;
    this.selection = { element, origin: element };
    if (!tool) return;
    this.label({ kind: "label", ...tool, element, alone, exact: false }, element);
    const marks = this.session.view?.marks ?? [];
    try {
      await this.sync();
    } finally {
      // A click that labelled nothing is worth another try with the same label.
      const missed = !this.session.pending.length && this.session.view?.focus === null;
      if (missed) this.selection = null;
      else if (!alone) this.tool = toolAfter(tool, this.session.view?.marks ?? marks);
    }
  }

  /** @param {Action & {kind: "label"}} action @param {number} origin */
  label(action, origin) {
    this.act(action);
    this.selection = { element: action.element, origin, action };
  }

  /** Label a plain selection, or take the label in hand for the next click. @param {Tool} tool @param {boolean} alone */
  choose(tool, alone) {
    if (this.selection && !this.selection.action) {
      const { element, origin } = this.selection;
      this.label({ kind: "label", ...tool, element, alone, exact: true }, origin);
    } else {
      this.tool = sameTool(this.tool, tool) ? null : tool;
    }
  }

  /** @param {number} number @param {number} first the element of its first item */
  async chooseList(number, first) {
    this.act({ kind: "list", number });
    this.tool = null;
    await this.page.ask("reveal", first);
  }

  /** @param {number | null} element */
  select(element) {
    this.tool = null;
    this.selection = element === null ? null : { element, origin: element };
  }

  /** @param {import("./tree.js").Direction} direction */
  refine(direction) {
    if (!this.selection) return;
    const { action, origin } = this.selection;
    const element = this.tree.step(this.selection.element, direction, origin);
    if (element === undefined) return;
    this.selection = { element, origin };
    if (!action) return;
    this.session.undo();
    this.label({ ...action, element, exact: true }, origin);
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.session[way]();
    this.selection = null;
    this.outcome = null;
  }

  /** @param {"ask" | "replace" | "keep-both"} ifExists */
  async save(ifExists) {
    this.outcome = await this.session.save(ifExists);
    this.select(null);
    const offender = this.session.view?.problems[0]?.element;
    if (this.outcome.status === "invalid" && typeof offender === "number") await this.show(offender);
  }

  /** @param {"recipe" | "table"} route */
  async take(route) {
    await this.session.sync();
    /** @type {Taken} */
    const taken = await this.session.ask(route, {});
    if (taken.status === "table") download(taken.name, taken.text);
    this.outcome = taken;
  }

  /** @param {number} element */
  async show(element) {
    this.select(element);
    await this.page.ask("reveal", element);
  }

  async togglePause() {
    this.paused = !this.paused;
    await this.page.ask("shield", !this.paused);
    if (!this.paused) await this.measureAgain();
  }

  /** The labels reach the new capture the way they reach a reloaded page. */
  async measureAgain() {
    await this.session.keep();
    const columns = await this.page.ask("capture");
    if (columns === this.session.columns) return;
    this.tree = new Tree(columns);
    this.session = new Session(this.tree.url, columns);
    this.selection = null;
    this.outcome = null;
    await this.sync();
  }

  /** @param {PageNews} news */
  hear({ blocked, grown }) {
    const unblocked = this.blocked && !blocked;
    if (blocked !== this.blocked) {
      this.blocked = blocked;
      this.onChange();
    }
    if (this.paused || this.serverDown) return;
    if (unblocked || (grown && !this.unfinished)) this.run(() => this.measureAgain());
  }
}
