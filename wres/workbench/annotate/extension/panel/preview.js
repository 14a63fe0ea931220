// The live table of what would be extracted, and the rules that the labels break.

import { byId, counted, fill, make } from "./dom.js";

const MOST_PROBLEMS = 20;

/** @param {import("./stage.js").Stage} stage */
export function renderPreview(stage) {
  const { annotator } = stage;
  const { rows = [], fields = [], problems = [], title = null } = annotator.session.view ?? {};
  // An item has no parts until its second click, which is nothing to complain of before saving.
  const listed = annotator.tool && annotator.outcome?.status !== "invalid" ? [] : problems;
  const offenders = listed.map(({ element }) => element);

  byId("summary").textContent = [counted(rows.length, "item"), title].filter(Boolean).join(" · ");
  byId("recipe").disabled = byId("table").disabled = !rows.length;
  fill(byId("preview"), [rows, fields, offenders], () => [
    rows.length ? table(stage, rows, fields, offenders) : make("p", {}, "What Wres would extract shows here."),
  ]);
  fill(byId("problems"), listed, () => {
    const lines = listed.slice(0, MOST_PROBLEMS).map(({ element, message }) => {
      const onclick = () => element !== null && annotator.run(() => annotator.show(element));
      return make("li", {}, make("button", { onclick }, message));
    });
    const more = listed.length - lines.length;
    return more ? [...lines, make("li", {}, `And ${more} more.`)] : lines;
  });
}

/** @param {import("./stage.js").Stage} stage @param {Row[]} rows @param {string[]} fields @param {(number | null)[]} offenders */
function table(stage, rows, fields, offenders) {
  const pictured = rows.some((row) => row.thumbnail);
  const headings = ["#", ...(pictured ? [""] : []), "title, description", ...fields, ""];
  const lines = rows.map((row, index) => {
    const line = make(
      "tr",
      { className: offenders.includes(row.element) ? "offender" : "" },
      make("td", { className: "position" }, String(index + 1)),
      ...(pictured ? [make("td", {}, picture(row.thumbnail))] : []),
      make("td", { className: "words" }, clipped(row.title ?? "—"), clipped(row.description ?? "")),
      ...fields.map((name) => make("td", {}, clipped(Object.hasOwn(row.fields, name) ? row.fields[name] : ""))),
      make("td", { className: "actions" }, make("button", { className: "drop", ariaLabel: `Remove item ${index + 1}` }, "✕")),
    );
    connect(stage, line, row.element);
    return line;
  });
  const head = make("tr", {}, ...headings.map((heading) => make("th", {}, heading)));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...lines));
}

/** @param {import("./stage.js").Stage} stage @param {HTMLElement} line @param {number} element */
function connect(stage, line, element) {
  const { annotator } = stage;
  const pointAt = (/** @type {number | null} */ target) => {
    stage.pointedAt = target;
    stage.draw();
  };
  line.onpointerenter = () => pointAt(element);
  line.onpointerleave = () => pointAt(null);
  line.onclick = ({ target }) => {
    const removing = target instanceof HTMLButtonElement;
    pointAt(null);
    annotator.run(() => (removing ? annotator.act({ kind: "remove", element }) : annotator.show(element)));
  };
}

/** @param {string} text */
const clipped = (text) => make("div", { title: text, dir: "auto" }, text);

/** @param {string | null} address */
function picture(address) {
  if (!address) return "";
  const image = make("img", { loading: "lazy", alt: "", title: address.slice(0, 300), src: address });
  image.onerror = () => image.replaceWith(make("span", { className: "picture", title: image.title }));
  return image;
}
