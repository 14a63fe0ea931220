// The captured page's tree, for moving a selection.

/** @typedef {"parent" | "child" | "previous" | "following"} Direction */

export class Tree {
  /** @param {string} columns */
  constructor(columns) {
    /** @type {{url: string, parent: number[], tags: string[], visibility: number[], attributes: Record<string, string>[]}} */
    const { url, parent, tags, visibility, attributes } = JSON.parse(columns);
    this.url = url;
    this.parent = parent;
    this.tags = tags;
    this.attributes = attributes;
    /** @type {number[][]} */
    this.children = parent.map(() => []);
    parent.forEach((owner, element) => element && visibility[element] && this.children[owner].push(element));
  }

  /**
   * @param {number} element @param {Direction} direction
   * @param {number} origin where the user clicked: the way down leads back there
   * @returns {number | undefined}
   */
  step(element, direction, origin) {
    const children = this.children[element];
    if (direction === "child") return children.find((child) => this.contains(child, origin)) ?? children[0];
    if (element === 0) return undefined;
    if (direction === "parent") return this.parent[element];
    const siblings = this.children[this.parent[element]];
    return siblings[siblings.indexOf(element) + (direction === "following" ? 1 : -1)];
  }

  /** @param {number} ancestor @param {number} element */
  contains(ancestor, element) {
    let at = element;
    while (at > ancestor) at = this.parent[at];
    return at === ancestor;
  }

  /** As in a style sheet: `li.film`. @param {number} element */
  describe(element) {
    const { id, class: classes } = this.attributes[element];
    const [first] = classes?.match(/\S+/) ?? [];
    return this.tags[element] + (first ? `.${first}` : id ? `#${id}` : "");
  }
}
