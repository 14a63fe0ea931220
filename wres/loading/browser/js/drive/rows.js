// Remembers the rows of lists while they are scrolled, for a virtual list holds only those in view.
// A row is known by its place, not by its text, so equal rows that really repeat stay.
/* exported wresRowMemory */
/* global wresAll, wresExtend, wresParentOf, wresReader */

/**
 * @typedef {WresBox & {element: Element, key: string, content: string, passed: boolean, measured?: WresMeasured}} WresRow
 * @typedef {{path: string, shift: number, rows: WresRow[], window: WresRow[]}} WresList
 */

/** @param {WresReading} reading */
function wresRowMemory(reading) {
  const MIN_ROWS = 3;
  const LOWEST_LIST = 120;
  /** @type {Map<Element, WresList>} */
  const lists = new Map();

  /** Where a list's viewport would lie on the page with nothing scrolled. @param {Element} list */
  function placeOf(list) {
    const place = { x: 0, y: 0, top: 0, path: "" };
    for (let at = /** @type {Element | null} */ (list); at; at = wresParentOf(at)) {
      const { x, y } = at.getBoundingClientRect();
      const isFrame = at.localName === "iframe" || at.localName === "frame";
      place.x += at.scrollLeft + (isFrame ? x + at.clientLeft : 0);
      place.y += at.scrollTop + (isFrame ? y + at.clientTop : 0);
      if (at.scrollTop && at.ownerDocument === list.ownerDocument) place.top = Math.max(place.top, y);
      place.path += ` ${at.localName}#${at.getAttribute("id")}`;
    }
    return place;
  }

  /** @param {Element} row */
  const picturesIn = (row) => [row, ...row.getElementsByTagName("img")].map((each) => each.getAttribute("src") ?? "").join("");
  /** Empty for a spacer. @param {Element} row */
  const keyOf = (row) => `${row.textContent}${row.shadowRoot?.textContent ?? ""}`.trim() || picturesIn(row);
  /** @param {Element} row */
  const isPinned = (row) => /sticky|fixed/.test(getComputedStyle(row).position);

  /** Null if the element is no list. @param {Element} list @param {ReturnType<typeof placeOf>} place */
  function rowsNearView(list, place) {
    /** @type {WresRow[]} */
    const rows = [];
    for (const element of list.querySelectorAll(":scope > *")) {
      const { x, y, width, height } = element.getBoundingClientRect();
      if (!height || y + height < -innerHeight || y > 2 * innerHeight || y + height + place.y <= 0) continue;
      const key = keyOf(element);
      if (key && height > 2 * innerHeight) return null;
      if (!key || isPinned(element) || !element.checkVisibility({ visibilityProperty: true })) continue;
      const [content, passed] = [key + picturesIn(element), y + height <= place.top];
      rows.push({ element, key, content, passed, x: x + place.x, y: y + place.y, width, height });
    }
    return rows;
  }

  /** @param {WresBox} a @param {WresBox} b */
  const sharePlace = (a, b) =>
    Math.abs(a.x + a.width / 2 - b.x - b.width / 2) < Math.max(a.width, b.width) / 2 &&
    Math.abs(a.y + a.height / 2 - b.y - b.height / 2) < Math.max(a.height, b.height) / 2;

  /** How far the rows have moved up since the last look, as when those above them were dropped.
   * @param {WresRow[]} before @param {WresRow[]} now */
  function movement(before, now) {
    const pairs = now.flatMap((row) => before.filter((old) => sharePlace(old, row)).map((old) => old.key === row.key));
    if (2 * pairs.filter(Boolean).length > pairs.length) return 0;
    const byKey = Map.groupBy(before, ({ key }) => key);
    const moves = now.flatMap((row) => (byKey.get(row.key) ?? []).map((old) => Math.round(old.y - row.y)));
    const [commonest] = [...Map.groupBy(moves, (move) => move).values()].sort((a, b) => b.length - a.length);
    return commonest?.[0] ?? 0;
  }

  /** A list that is drawn anew goes on under its new element. @param {Element} element @param {string} path */
  function listAt(element, path) {
    const earlier = lists.has(element) ? null : [...lists].find(([old, list]) => !old.isConnected && list.path === path);
    if (earlier) lists.delete(earlier[0]);
    const list = lists.get(element) ?? earlier?.[1] ?? { path, shift: 0, rows: [], window: [] };
    lists.set(element, list);
    return list;
  }

  /** @param {WresList} list @param {WresRow[]} rows @param {(row: WresRow) => WresMeasured} measure */
  function remember(list, rows, measure) {
    list.shift += movement(list.window, rows.map((row) => ({ ...row, y: row.y + list.shift })));
    for (const row of rows) row.y += list.shift;
    list.window = rows;
    const top = Math.min(...rows.map(({ y }) => y));
    const near = list.rows.filter(({ y, height }) => y + height > top);
    const replaced = new Set();
    for (const row of rows) {
      const there = near.filter((old) => sharePlace(old, row));
      // What is out of view again may already have been emptied.
      if (there.some((old) => row.passed || old.content === row.content)) continue;
      for (const old of there) replaced.add(old);
      list.rows.push({ ...row, measured: measure(row) });
    }
    if (replaced.size) list.rows = list.rows.filter((row) => !replaced.has(row));
  }

  /** @param {HTMLElement} element */
  function mayBeList(element) {
    if (element.childElementCount < MIN_ROWS) return lists.has(element);
    const first = /** @type {Element} */ (element.firstElementChild);
    const { top, bottom, height } = element.getBoundingClientRect();
    if (height < LOWEST_LIST) return !height && getComputedStyle(first).position === "absolute";
    return element.scrollHeight > height || (bottom > -innerHeight && top < 2 * innerHeight);
  }

  /** @param {boolean} keep false only notes which element holds each list now */
  function look(keep) {
    const { read } = wresReader(reading);
    for (const element of wresAll(":not(html, head)").filter(mayBeList)) {
      const place = placeOf(element);
      const rows = rowsNearView(element, place);
      if (!rows?.length) continue;
      const list = listAt(element, place.path);
      if (keep) remember(list, rows, (row) => read(row.element, { x: place.x, y: place.y + list.shift }));
    }
  }

  /** An XPath into the live page would name another row. @param {WresMeasured} root */
  function withoutGrafts(root) {
    const inside = [root];
    for (const measured of inside) {
      Object.assign(measured, { graft: "", remembered: true });
      for (const child of measured.children) if (typeof child !== "string") inside.push(child);
    }
    return root;
  }

  /** Give a list that has lost rows all that it ever had. @param {WresMeasured} measured */
  function putBack(measured) {
    const { element } = measured;
    const rows = lists.get(element)?.rows;
    if (!rows || !element.isConnected) return;
    const present = [...element.querySelectorAll(":scope > *")].map(keyOf).filter(Boolean);
    const keys = new Set(present);
    if (rows.length <= present.length || rows.filter(({ key }) => !keys.has(key)).length < MIN_ROWS) return;
    for (const other of lists.keys()) if (element.contains(other)) lists.delete(other);
    const across = getComputedStyle(element).direction === "rtl" ? -1 : 1;
    rows.sort((a, b) => Math.round(a.y) - Math.round(b.y) || across * (a.x - b.x));
    const pinned = measured.children.filter((child) => typeof child !== "string" && isPinned(child.element));
    measured.children = [...pinned, ...rows.map((row) => withoutGrafts(/** @type {WresMeasured} */ (row.measured)))];
    for (const row of rows) wresExtend(measured, row);
  }

  return { look, putBack };
}
