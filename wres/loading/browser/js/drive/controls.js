// The controls of a page, and pressing "load more" for --scroll.
/* exported wresPressMore, wresExtent, wresIsUsable, WRES_CONTROLS */
/* global wresAll, wresAddress, wresPanes */

// eslint-disable-next-line no-var -- a world may be given this script twice
var WRES_CONTROLS = "a, button, input[type=button], input[type=submit], input[type=image], [role=button], [role=link], [onclick]";

/** @param {Element} control @returns {string[]} all that it is called, in lower case */
function wresLabelsOf(control) {
  const named = ["value", "aria-label", "title", "alt"].map((name) => control.getAttribute(name));
  const labels = [control.textContent, ...named, control.querySelector("img")?.alt];
  return labels.map((label) => (label ?? "").replace(/\s+/g, " ").trim().toLowerCase()).filter(Boolean);
}

/** @param {Element} control */
function wresIsUsable(control) {
  const OFF = ":disabled, [disabled], [aria-disabled=true], [class*=disabled i]:not([class*='disabled:']), .disabled > *, li[class*=disabled i] > *";
  const SLIDES = "[class*=carousel], [class*=slider], [class*=swiper], [class*=slick], [class*=lightbox], " +
    ".splide, .glide, .flickity-enabled, [aria-roledescription=carousel]";
  const isInSlides = control.closest(SLIDES)?.contains(document.body) === false;
  return control.checkVisibility({ visibilityProperty: true }) && !control.matches(OFF) && !isInSlides;
}

/** Where a control leads, if that is another document. @param {Element} control */
function wresTargetOf(control) {
  const href = control.getAttribute("href")?.trim() ?? "";
  const target = href.startsWith("#") ? "" : href && wresAddress(href, control.baseURI).split("#")[0];
  return /^(https?|file):/.test(target) && target !== location.href.split("#")[0] ? target : "";
}

/** @param {string} label @returns {number} 2 if it asks for more of a list, 1 if it may, else 0 */
function wresAsksForMore(label) {
  const MORE = /\b(more|mehr|weitere|meer|plus|más|mais|altri|più|więcej|več|fler|flere|fazla)(?!\p{L})|ещ[её]|больше|更多|もっと|さらに|더 ?보기|المزيد/u;
  const LOADS = /load|laden|laad|charge|carga|carrega|carica|załaduj|загруз|加载|読み込|result|ergebnis/;
  const ELSE = /read|learn|less|info|detail|about|option|filter|comment|repl|erfahr|lesen|lees|savoir|leer/;
  if (label.length > 40 || !MORE.test(label) || ELSE.test(label)) return 0;
  return LOADS.test(label) ? 2 : 1;
}

/** Measures that rise when a list gains rows, be they new, unhidden or virtual, and not when a clock ticks. */
function wresExtent() {
  const heights = wresPanes().reduce((sum, pane) => sum + pane.scrollHeight, 0);
  return [wresAll("*").filter((element) => element.checkVisibility()).length, heights];
}

/** @param {number} passOver how many of the best candidates have brought nothing @returns {boolean} */
function wresPressMore(passOver) {
  const MAX_ALIKE = 2;
  const candidates = wresAll(`${WRES_CONTROLS}, [class*=more]:not(:has(*))`).filter(wresIsUsable).flatMap((control) => {
    const label = wresLabelsOf(control).find(wresAsksForMore);
    if (!label || control.closest("body > header, [role=menu], [role=menubar], [aria-haspopup=true], [aria-haspopup=menu]")) return [];
    const score = wresAsksForMore(label);
    return score > 1 || !(wresTargetOf(control) || control.closest("nav")) ? [{ control, label, score }] : [];
  });
  // One that stands in every item unfolds that item.
  const single = [...Map.groupBy(candidates, ({ label }) => label).values()].filter(({ length }) => length <= MAX_ALIKE);
  const chosen = single.flat().reverse().sort((a, b) => b.score - a.score)[passOver];
  if (!chosen) return false;
  // The rows so far would be lost with the document.
  const stay = (/** @type {any} */ event) => event.destination.sameDocument || event.preventDefault();
  const { navigation } = /** @type {any} */ (window);
  navigation?.addEventListener("navigate", stay, { signal: AbortSignal.timeout(100) });
  chosen.control.click();
  return true;
}
