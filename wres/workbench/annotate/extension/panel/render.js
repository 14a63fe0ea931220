// The panel, drawn from the annotator's state.

import { byId, counted, fill, make } from "./dom.js";
import { LABELS, sameTool, textOf } from "./labels.js";
import { noticeOf } from "./notice.js";
import { renderPreview } from "./preview.js";

/** @typedef {import("./annotator.js").Annotator} Annotator */

export const DIRECTIONS = /** @type {const} */ (["parent", "child", "previous", "following"]);
export const VERDICTS = /** @type {const} */ (["accept", "reject", "ignore"]);

/** @param {import("./stage.js").Stage} stage */
export function render(stage) {
  const { annotator } = stage;
  const { session, paused } = annotator;
  [byId("notice").className, byId("notice").textContent] = noticeOf(annotator);
  document.body.classList.toggle("paused", paused);
  byId("panel").ariaBusy = String(annotator.unfinished > 0);
  byId("pause").ariaPressed = String(paused);
  byId("work").disabled = paused || !session.opened;
  byId("undo").disabled = session.steps.length < 2;
  byId("redo").disabled = !session.undone.length;
  renderLists(annotator);
  renderTools(annotator);
  renderSelection(annotator);
  renderPreview(stage);
  renderChoices(annotator);
  renderSaving(annotator);
  stage.draw();
}

/** @param {Annotator} annotator */
function renderLists(annotator) {
  const lists = annotator.session.opened?.lists ?? [];
  fill(byId("lists"), lists, () =>
    lists.map(({ count, title, sample, first }, index) => {
      const onclick = () => annotator.run(() => annotator.chooseList(index + 1, first));
      const words = make("span", {}, title ? make("b", {}, `${title}: `) : "", sample);
      const line = [make("kbd", {}, String(index + 1)), words, make("small", {}, counted(count, "item"))];
      return make("li", {}, make("button", { id: `list-${index + 1}`, title: sample, onclick }, ...line));
    }),
  );
  lists.forEach((_, index) => {
    byId(`list-${index + 1}`).ariaPressed = String(annotator.session.view?.list === index + 1);
  });
}

/** @param {Annotator} annotator */
function renderTools(annotator) {
  const marks = annotator.session.view?.marks ?? [];
  const names = new Set([...marks, annotator.tool].flatMap((tool) => tool?.name ?? []));
  /** @type {Tool[]} */
  const tools = [...LABELS.map(({ label }) => ({ label })), ...[...names].map((name) => ({ label: "field", name }))];
  const items = annotator.session.view?.rows.length ?? 0;
  // An item that spans siblings has several marks.
  const counts = tools.map((tool) => (tool.label === "item" ? items : marks.filter((mark) => sameTool(mark, tool)).length));
  fill(byId("tools"), [tools, counts, annotator.tool], () =>
    tools.map((tool, index) => toolButton(annotator, tool, index < LABELS.length ? index + 1 : null, counts[index])),
  );
}

/** @param {Annotator} annotator @param {Tool} tool @param {number | null} key @param {number} count */
function toolButton(annotator, tool, key, count) {
  const text = textOf(tool);
  const choose = make(
    "button",
    { className: "choose", ariaLabel: text, ariaPressed: String(sameTool(annotator.tool, tool)) },
    key ? make("kbd", {}, String(key)) : "",
    make("span", { className: "name" }, text),
    make("span", { className: "count" }, count ? String(count) : ""),
  );
  if (key) choose.id = `tool-${key}`;
  choose.onclick = ({ shiftKey }) => annotator.run(() => annotator.choose(tool, shiftKey === byId("alike").checked));
  const drop = make("button", { className: "drop", ariaLabel: `Clear ${text}`, title: "Clear this label", hidden: !count }, "✕");
  drop.onclick = () => annotator.run(() => annotator.act({ kind: "clear", ...tool }));
  const holder = make("div", { className: "tool" }, choose, drop);
  holder.dataset.label = tool.label;
  return holder;
}

/** @param {Annotator} annotator */
function renderSelection({ selection, tree }) {
  byId("selected").textContent = selection ? tree.describe(selection.element) : "nothing selected";
  byId("remove").disabled = !selection;
  for (const direction of DIRECTIONS) {
    byId(direction).disabled = !selection || tree.step(selection.element, direction, selection.origin) === undefined;
  }
}

/** @param {Annotator} annotator */
function renderChoices({ session }) {
  const { view, opened, pending } = session;
  const { verdict, reason } = pending.findLast((action) => action.kind === "verdict") ?? view?.draft ?? {};
  const type = pending.findLast((action) => action.kind === "type")?.type ?? view?.type;
  options("type", "Type…", opened?.types ?? [], type);
  options("reason", "Why reject it?", opened?.reasons ?? [], reason);
  for (const id of VERDICTS) byId(id).ariaPressed = String(id === verdict);
  byId("reason").hidden = verdict !== "reject";
  document.body.classList.toggle("set-aside", verdict === "reject" || verdict === "ignore");
}

/** @param {string} id @param {string} prompt @param {string[]} values @param {string | null | undefined} chosen */
function options(id, prompt, values, chosen) {
  fill(byId(id), values, () => [
    make("option", { value: "", disabled: true }, prompt),
    ...values.map((value) => make("option", { value }, value.replace("-", " "))),
  ]);
  byId(id).value = chosen ?? "";
}

/** @param {Annotator} annotator */
function renderSaving(annotator) {
  const { outcome, session } = annotator;
  const { saved = 0, waiting = [] } = (session.saved ?? session.opened)?.queue ?? {};
  const done = outcome?.status === "saved";
  byId("conflict").hidden = outcome?.status !== "exists";
  byId("conflict-text").textContent = outcome?.status === "exists" ? `${outcome.name} holds this page already.` : "";
  byId("save").classList.toggle("primary", !done);
  byId("next").classList.toggle("primary", done);
  byId("next").hidden = !waiting.length;
  byId("progress").textContent = `${counted(saved, "page")} saved, ${waiting.length} more in the queue`;
  fill(byId("waiting"), waiting, () =>
    waiting.map(({ url, title, confidence }) => {
      const onclick = () => annotator.run(() => annotator.page.visit(url));
      const sureness = confidence === null ? "" : `${Math.round(confidence * 100)}% sure`;
      const line = [make("span", {}, title || url), make("span", {}, sureness)];
      return make("li", {}, make("button", { className: "plain", title: url, onclick }, ...line));
    }),
  );
}
