// Text from a page only ever becomes a text node.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement & {value: string, disabled: boolean, checked: boolean}} */ (
    document.getElementById(id)
  );
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  make("a", { href, download: name }).click();
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuild an element's content only when what it shows has changed, so that focus and clicks survive.
 * @param {Element} element @param {unknown} data @param {() => Node[]} build
 */
export function fill(element, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(element) === key) return;
  shown.set(element, key);
  element.replaceChildren(...build());
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
