// A data grid keeps its pinned columns in a container of their own. Here its rows become whole again.
/* exported wresJoinPinnedColumns */
/* global wresExtend, wresXPaths */

/**
 * @param {WresMeasured[]} rows the visible `tr` and `role=row` elements
 * @param {Map<WresMeasured, WresMeasured>} parents
 */
function wresJoinPinnedColumns(rows, parents) {
  const TOLERANCE = 3;
  const FEWEST_TABLE_ROWS = 3;
  const MOST_TABLES = 200;
  const xpathOf = wresXPaths();
  const near = (/** @type {number} */ a, /** @type {number} */ b) => Math.abs(a - b) <= TOLERANCE;
  const cellsOf = (/** @type {WresMeasured} */ row) => row.children.filter((child) => typeof child !== "string");

  /** @param {WresMeasured} measured @returns {WresMeasured[]} nearest first */
  function ancestors(measured) {
    const found = [];
    for (let at = parents.get(measured); at; at = parents.get(at)) found.push(at);
    return found;
  }

  /** The cells keep their XPaths, and the emptied row stays in the tree, hidden.
   * @param {WresMeasured} row @param {WresMeasured} rest */
  function join(row, rest) {
    row.children.push(...rest.children.splice(0));
    for (const cell of cellsOf(row)) if (!row.remembered) cell.graft ||= xpathOf(cell.element);
    const shared = new Set(ancestors(rest));
    for (const box of [row, ...ancestors(row).filter((each) => !shared.has(each))]) wresExtend(box, rest);
    rest.visibility = 0;
  }

  /** Rows at one height in different containers of one grid are one row. @param {WresMeasured[]} members */
  function joinInGrid(members) {
    for (const level of Map.groupBy(members, ({ y }) => Math.round(y)).values()) {
      if (level.length < 2 || new Set(level.map((row) => parents.get(row))).size < level.length) continue;
      const [first, ...others] = level.sort((a, b) => a.x - b.x);
      const isApart = (/** @type {WresMeasured} */ row) => row.x >= first.x + first.width - TOLERANCE;
      if (others.every((row) => isApart(row) && near(row.height, first.height))) for (const row of others) join(first, row);
    }
  }

  /** Two tables are one if they touch, their rows line up, and the wider one scrolls beside the other.
   * @param {WresMeasured[]} pinned @param {WresMeasured[]} rest */
  function areOneTable(pinned, rest) {
    const [left, right] = [pinned[pinned.length - 1], rest[rest.length - 1]];
    if (pinned.length !== rest.length || cellsOf(left).length >= cellsOf(right).length) return false;
    if (!near(left.x + left.width, right.x) && !near(right.x + right.width, left.x)) return false;
    if (!pinned.every((row, n) => near(row.y, rest[n].y) && near(row.height, rest[n].height))) return false;
    const shared = new Set(ancestors(left));
    return ancestors(right).some((each) => !shared.has(each) && /auto|scroll/.test(getComputedStyle(each.element).overflowX));
  }

  const isGrid = (/** @type {WresMeasured} */ { attributes }) => /^(grid|treegrid|table)$/.test(attributes.role ?? "");
  const byOwner = Map.groupBy(rows, (row) => ancestors(row).find((each) => isGrid(each) || each.tag === "table"));
  for (const [owner, members] of byOwner) if (owner && isGrid(owner)) joinInGrid(members);
  const tables = [...byOwner.values()].filter(({ length }) => length >= FEWEST_TABLE_ROWS).slice(0, MOST_TABLES);
  for (const pinned of tables) {
    const rest = pinned[0].visibility ? tables.find((other) => areOneTable(pinned, other)) : undefined;
    rest?.forEach((row, n) => join(pinned[n], row));
  }
}
