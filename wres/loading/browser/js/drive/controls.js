// The two controls that Wres presses: "load more" with --scroll, and "next page" with --follow.
/* exported wresPressMore, wresNextPage, wresPressNext, wresExtent */
/* global wresAll, wresAddress, wresPanes */

/** @param {Element} control @returns {string[]} all that it is called, in lower case */
function wresLabelsOf(control) {
  const named = ["value", "aria-label", "title"].map((name) => control.getAttribute(name));
  const labels = [control.textContent, ...named, control.querySelector("img")?.alt];
  return labels.map((label) => (label ?? "").replace(/\s+/g, " ").trim().toLowerCase()).filter(Boolean);
}

function wresUsableControls() {
  const CONTROLS = "a, button, input[type=button], input[type=submit], [role=button], [onclick], [class*=more]:not(:has(*))";
  const OFF = ":disabled, [aria-disabled=true], .disabled, .disabled > *";
  const SLIDES = "[class*=carousel], [class*=slider], [class*=swiper], [class*=slick], [class*=lightbox]";
  const isInSlides = (/** @type {Element} */ control) => control.closest(SLIDES)?.contains(document.body) === false;
  return wresAll(CONTROLS).filter(
    (control) => control.checkVisibility({ visibilityProperty: true }) && !control.matches(OFF) && !isInSlides(control),
  );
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
  const MOST_ALIKE = 2;
  const candidates = wresUsableControls().flatMap((control) => {
    const label = wresLabelsOf(control).find(wresAsksForMore);
    if (!label || control.closest("body > header, [role=menu], [role=menubar], [aria-haspopup=true], [aria-haspopup=menu]")) return [];
    const score = wresAsksForMore(label);
    return score > 1 || !(wresTargetOf(control) || control.closest("nav")) ? [{ control, label, score }] : [];
  });
  // One that stands in every item unfolds that item.
  const single = [...Map.groupBy(candidates, ({ label }) => label).values()].filter(({ length }) => length <= MOST_ALIKE);
  const chosen = single.flat().reverse().sort((a, b) => b.score - a.score)[passOver];
  if (!chosen) return false;
  // The rows so far would be lost with the document.
  const stay = (/** @type {any} */ event) => event.destination.sameDocument || event.preventDefault();
  const { navigation } = /** @type {any} */ (window);
  navigation?.addEventListener("navigate", stay, { signal: AbortSignal.timeout(100) });
  chosen.control.click();
  return true;
}

function wresNextControl() {
  const NEXT = new RegExp(
    "^(go to )?(the )?(next( page| results| \\d+.*)?|older( posts| entries| articles)?|weiter|vorwärts|nächste( seite)?|" +
      "ältere beiträge|volgende( pagina)?|(page )?suivante?|(página )?siguiente|próxim[ao]( página)?|seguinte|avanti|" +
      "(pagina )?successiv[ao]|następna( strona)?|naslednja( stran)?|další|nästa|næste|neste|sonraki|далее|впер[её]д|" +
      "следующая( страница)?|下一页|下一頁|次へ|次のページ|다음|التالي|הבא)$",
  );
  const PAGER = "[class*=pagin i], [class*=pager i], [class*=paging i], [class*=pages i], [id*=pagin i], [id*=pager i], [aria-label*=pag i]";
  const CURRENT = "[aria-current], .active, .current, .selected, :disabled";
  const ENOUGH = 3;

  /** Whether it is the number after the present page's. @param {Element} control @param {string} label */
  function isNextNumber(control, label) {
    const cell = control.parentElement?.textContent?.trim() === label ? control.parentElement : control;
    let before = cell.previousSibling;
    while (before && !/\d/.test(before.textContent ?? "")) before = before.previousSibling;
    if (!/^\d+$/.test(label) || before?.textContent?.replace(/\D/g, "") !== String(Number(label) - 1)) return false;
    const parts = "localName" in before ? [/** @type {Element} */ (before), .../** @type {Element} */ (before).children] : [];
    return parts.some((part) => part.matches(CURRENT)) || !parts.some((part) => wresTargetOf(part) || part.matches("button, a[href]"));
  }

  /** @param {Element} control */
  function scoreOf(control) {
    const [labels, target] = [wresLabelsOf(control), wresTargetOf(control)];
    if (target && new URL(target).host !== location.host) return 0;
    const pager = control.closest(PAGER);
    const isPaging = (pager && !pager.contains(document.body)) || /(page|seite|[?&]p|start|offset)\W?\d/i.test(target);
    const scores = [
      control.matches("[rel~=next i]") ? 4 : 0,
      labels.some((label) => NEXT.test(label.replace(/^[^\p{L}]+|[^\p{L}\d]+$/gu, ""))) ? 3 : 0,
      /next/i.test(`${control.getAttribute("class")} ${control.parentElement?.getAttribute("class")}`) ? 2 : 0,
      labels.some((label) => /^[>›→❯▶]$/.test(label) || isNextNumber(control, label)) ? 1.5 : 0,
      labels.some((label) => /^(»|>>)$/.test(label) || (target && wresAsksForMore(label))) ? 1 : 0,
    ];
    return Math.max(...scores) && Math.max(...scores) + (isPaging ? 2 : 0);
  }

  const controls = [...wresUsableControls(), ...document.querySelectorAll("link[rel~=next i]")];
  const scored = controls.map((control) => ({ control, score: scoreOf(control) })).filter(({ score }) => score >= ENOUGH);
  return /** @type {HTMLElement | undefined} */ (scored.sort((a, b) => b.score - a.score)[0]?.control);
}

/** @returns {string | null} its address; empty if the control must be pressed; null on the last page */
function wresNextPage() {
  const control = wresNextControl();
  return control ? wresTargetOf(control) : null;
}

function wresPressNext() {
  wresNextControl()?.click();
}
