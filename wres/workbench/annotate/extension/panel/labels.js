// The seven labels, in the order of their keys.

export const LABELS = [
  { label: "item", text: "Item", hint: "Click one item of the ranking." },
  { label: "item-title", text: "Item title", hint: "Click the title of one item." },
  { label: "item-description", text: "Description", hint: "Click the description of one item, if they have any." },
  { label: "item-thumbnail", text: "Thumbnail", hint: "Click the picture of one item, if they have any." },
  { label: "title", text: "Ranking title", hint: "Click the heading of the ranking." },
  { label: "item-region", text: "Item region", hint: "Click the element that holds all items, but not the heading." },
  { label: "region", text: "Region", hint: "Click the element that holds the whole ranking." },
];
const GUIDED = ["item", "item-title", "item-description", "item-thumbnail"];

/** @param {Tool} tool */
export const textOf = (tool) => tool.name ?? LABELS.find(({ label }) => label === tool.label)?.text ?? "";

/** @param {Tool} tool */
export const hintFor = (tool) =>
  LABELS.find(({ label }) => label === tool.label)?.hint ?? `Click the ${tool.name} of one item.`;

/** @param {Tool | null} one @param {Tool | null} other */
export const sameTool = (one, other) => one?.label === other?.label && (one?.name ?? "") === (other?.name ?? "");

/** What to ask for next: the first part that is still missing. @param {Tool} used @param {Mark[]} marks */
export function toolAfter(used, marks) {
  const later = GUIDED.includes(used.label) ? GUIDED.slice(GUIDED.indexOf(used.label) + 1) : [];
  const label = later.find((part) => !marks.some((mark) => mark.label === part));
  return label ? { label } : null;
}
