// Buttons and keys. A key presses its button, so the two cannot drift apart.

import { byId } from "./dom.js";
import { DIRECTIONS, VERDICTS } from "./render.js";

/** @type {Record<string, string>} */
const BUTTON_OF_KEY = {
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((key) => [key, `tool-${key}`])),
  arrowup: "parent", arrowdown: "child", arrowleft: "previous", arrowright: "following",
  delete: "remove", backspace: "remove", z: "undo", y: "redo", m: "suggest", c: "clear",
  a: "accept", r: "reject", i: "ignore", s: "save", n: "next", p: "pause", "?": "help",
};
/** @type {Record<string, string>} */
const INPUT_OF_KEY = { f: "field-name", t: "type" };
const WITH_CONTROL_TOO = ["s", "z", "y"];
const LINE = 60;

/** @param {import("./annotator.js").Annotator} annotator */
export function connectButtons(annotator) {
  /** @param {string} id @param {() => unknown} gesture */
  const on = (id, gesture) => byId(id).addEventListener("click", () => annotator.run(gesture));
  for (const direction of DIRECTIONS) on(direction, () => annotator.refine(direction));
  for (const verdict of VERDICTS) on(verdict, () => annotator.act({ kind: "verdict", verdict, reason: null }));
  on("undo", () => annotator.travel("undo"));
  on("redo", () => annotator.travel("redo"));
  on("pause", () => annotator.togglePause());
  on("close", () => annotator.page.ask("close"));
  on("remove", () => annotator.selection && annotator.act({ kind: "remove", element: annotator.selection.element }));
  on("suggest", () => {
    annotator.act({ kind: "suggest" });
    annotator.tool = null;
  });
  on("clear", () => {
    annotator.act({ kind: "clear" });
    annotator.tool = { label: "item" };
  });
  on("save", () => annotator.save("ask"));
  on("replace", () => annotator.save("replace"));
  on("keep-both", () => annotator.save("keep-both"));
  on("recipe", () => annotator.take("recipe"));
  on("table", () => annotator.take("table"));
  on("next", () => {
    const [first] = (annotator.session.saved ?? annotator.session.opened)?.queue.waiting ?? [];
    return first && annotator.page.visit(first.url);
  });
  connectInputs(annotator);
}

/** @param {import("./annotator.js").Annotator} annotator */
function connectInputs(annotator) {
  /** @param {string} id @param {(value: string) => Action} actionFor */
  const onChoice = (id, actionFor) =>
    byId(id).addEventListener("change", () => {
      const action = actionFor(byId(id).value);
      annotator.run(() => annotator.act(action));
    });
  onChoice("type", (type) => ({ kind: "type", type }));
  onChoice("reason", (reason) => ({ kind: "verdict", verdict: "reject", reason }));
  byId("new-field").addEventListener("submit", (event) => {
    event.preventDefault();
    const input = byId("field-name");
    const name = input.value.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.join("_");
    input.value = "";
    input.blur();
    if (name) annotator.run(() => annotator.choose({ label: "field", name }, !byId("alike").checked));
  });
}

/** @param {import("./stage.js").Stage} stage */
export function connectKeys(stage) {
  const { annotator } = stage;
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const { target, shiftKey } = event;
    const control = event.ctrlKey || event.metaKey;
    if (target instanceof HTMLElement && target.matches("#field-name, select")) {
      if (key === "escape") target.blur();
      return;
    }
    if (event.altKey || (control && !WITH_CONTROL_TOO.includes(key))) return;

    /** @type {Record<string, number>} */
    const distances = { pageup: LINE - innerHeight, pagedown: innerHeight - LINE };
    if (!annotator.selection) Object.assign(distances, { arrowup: -LINE, arrowdown: LINE });
    if (key in distances) stage.scroll(distances[key]);
    else if (key in INPUT_OF_KEY) byId(INPUT_OF_KEY[key]).focus();
    else if (key in BUTTON_OF_KEY) byId(key === "z" && shiftKey ? "redo" : BUTTON_OF_KEY[key]).click();
    else {
      if (key === "escape") annotator.run(() => annotator.select(null));
      return;
    }
    event.preventDefault();
  });
}
