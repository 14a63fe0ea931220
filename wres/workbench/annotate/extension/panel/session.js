// The labels of one capture: the user's steps, what the server made of them, and their safe keeping.

import { askServer, ServerError } from "./links.js";

/** @typedef {{action?: Action, view?: View}} Step A step has no view until the server has seen it. */

export class Session {
  /** @param {string} url @param {string} columns */
  constructor(url, columns) {
    this.key = `unsaved-1:${url.replace(/#(?![/!]).*/, "")}`;
    this.columns = columns;
    /** @type {Opened | null} */
    this.opened = null;
    /** @type {Step[]} */
    this.steps = [];
    /** @type {Step[]} */
    this.undone = [];
    /** The last step that loses nothing if the tab closes. @type {Step | undefined} */
    this.safe = undefined;
    /** @type {(Saved & {status: "saved"}) | null} */
    this.saved = null;
  }

  get view() {
    return this.steps.findLast((step) => step.view)?.view;
  }

  get pending() {
    const unseen = this.steps.slice(this.steps.findLastIndex((step) => step.view) + 1);
    return unseen.flatMap((step) => step.action ?? []);
  }

  get dirty() {
    return this.steps.at(-1) !== this.safe;
  }

  /** @param {Action} action */
  add(action) {
    this.steps.push({ action });
    this.undone = [];
  }

  undo() {
    if (this.steps.length > 1) this.undone.push(...this.steps.splice(-1));
  }

  redo() {
    this.steps.push(...this.undone.splice(-1));
  }

  /** Bring the view up to date. The steps are stored first, so a failure loses none. */
  async sync() {
    if (!this.opened) await this.open();
    await this.keep();
    const [last, actions] = [this.steps[this.steps.length - 1], this.pending];
    if (actions.length) last.view = await this.ask("edit", { actions });
  }

  /** @param {"ask" | "replace" | "keep-both"} ifExists @returns {Promise<Saved>} */
  async save(ifExists) {
    await this.sync();
    /** @type {Saved} */
    const answer = await this.ask("save", { ifExists, revision: this.saved?.revision ?? null });
    if (answer.status === "saved") {
      this.saved = answer;
      this.safe = this.steps.at(-1);
      await this.keep();
    }
    return answer;
  }

  async open() {
    const { [this.key]: unsaved = null } = await chrome.storage.local.get(this.key);
    /** @type {Opened} */
    const opened = await askServer("open", { columns: this.columns, unsaved });
    this.opened = opened;
    this.steps = [{ view: opened.view }];
    this.safe = unsaved ? undefined : this.steps[0];
  }

  async keep() {
    if (!this.view) return;
    /** @type {Unsaved} */
    const unsaved = { columns: this.columns, draft: this.view.draft, actions: this.pending };
    await (this.dirty ? chrome.storage.local.set({ [this.key]: unsaved }) : chrome.storage.local.remove(this.key));
  }

  /** @param {Exclude<Route, "open">} route @param {object} more */
  async ask(route, more) {
    const body = { page: this.opened?.page, draft: this.view?.draft, ...more };
    try {
      return await askServer(route, body);
    } catch (error) {
      if (!(error instanceof ServerError) || error.kind !== "unknown-page") throw error;
      // The server has restarted. A page's name is its content's hash, so the same body will do.
      await askServer("open", { columns: this.columns, unsaved: null });
      return askServer(route, body);
    }
  }
}
