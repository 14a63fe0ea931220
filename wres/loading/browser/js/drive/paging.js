// Finds the control that leads to the next page of a list.
/* exported wresNextPage, wresPressNext */
/* global wresAddress, wresAll, wresAsksForMore, wresIsUsable, wresLabelsOf, WRES_CONTROLS */

/** The page number that an address states, if any. @param {URL} url */
function wresPageNumber(url) {
  const NUMBERED = /(?:(?:page|paged|pagina|pagenum|page_?no|seite|strona|stranka|sayfa)[\W_]?|[?&](?:p|pg|pn)=)(\d+)/gi;
  const last = [...(url.pathname + url.search).matchAll(NUMBERED)].pop();
  return last ? Number(last[1]) : undefined;
}

/** @param {string | null} address where a saved page once was @returns {{control: HTMLElement, target: string} | undefined} */
function wresNextControl(address) {
  const NEXT = new RegExp(
    "^(go to |show |view |zur )?(the )?(next( page| \\w+s| \\d+.*)?|older( posts| entries| articles| news)?( previous page)?|weiter|vorwärts|" +
      "nächste( seite)?|ältere beiträge|volgende( pagina)?|(page )?suivante?|(página )?siguientes?|próxim[ao]( página)?|" +
      "seguinte|avanti|(pagina )?successiv[ao]|następn[ae]( strona)?|dalej|naslednja( stran)?|další|ďalšia|következő|nästa( sida)?|" +
      "næste|neste|seuraava|sonraki|următoarea|επόμενη|далее|дальше|впер[её]д|след(ующая)?( страница)?|наступна|下一?[页頁]|" +
      "次へ|次のページへ?|次の\\d+件へ?|다음( 페이지)?|التالي|הבא|berikutnya|selanjutnya|trang sau|ถัดไป)$",
  );
  const BACK = /^(prev(ious)?|back|newer|first|last|zurück|vorherige|erste|letzte|précédente?|anterior|vorige|назад)(?!\p{L})|^(上一|前へ|前の|이전)/u;
  const BACK_ARROW = /^[<‹«←❮◀]+$/;
  // What steps from one article, picture or date to the next.
  const SEQUEL = /\bnext[\W_]{0,2}(post|article|story|chapter|episode|lesson|topic|thread|product|image|photo|slide|month|week|day|year|step)(?!s)/i;
  const IN_SEQUEL = ".post-navigation, .post-nav, [class*=datepicker i], [class*=calendar i] th";
  const PAGER = "[class*=pagin i], [class*=pager i], [class*=paging i], [class*=pages i], [class*=pagenav i], [class*=page-n i], " +
    "[id*=pagin i], [id*=pager i], [id*=paging i], [aria-label*=pag i]";
  const CURRENT = /(^|[\W_])(active|current|cur|curr|selected|on|here)($|[\W_])/i;
  const OFFSET = /[?&/_-](start|offset|from|skip|after|cursor)\w*[=/-]/i;
  const LONGEST_LABEL = 40;
  const MAX_PARTS = 3;
  const MIN_SCORE = 3;

  const isSaved = location.protocol === "file:";
  const base = isSaved && address && document.baseURI.startsWith("file:") ? address : null;
  const here = new URL(wresAddress(isSaved ? (address ?? document.baseURI) : location.href, location.href) || location.href);
  here.hash = "";
  const pageNumber = wresPageNumber(here);
  const hostOf = (/** @type {URL} */ url) => url.host.replace(/^www\./, "");
  const classOf = (/** @type {Element | null} */ element) => `${element?.getAttribute("class") ?? ""} ${element?.getAttribute("id") ?? ""}`;

  /** Null where a script decides what the control does. @param {Element} control */
  function targetOf(control) {
    const href = control.getAttribute("href")?.trim() ?? "";
    const target = href && !href.startsWith("#") ? wresAddress(href, base ?? control.baseURI).split("#")[0] : "";
    return /^(https?|file):/.test(target) ? new URL(target) : null;
  }

  /** Whether one number in the address goes up by one, and nothing else changes. @param {URL} target */
  function countsUp(target) {
    const [from, to] = [here, target].map((url) => (url.pathname + url.search).split(/(\d+)/));
    const changed = to.flatMap((part, n) => (part === from[n] ? [] : [Number(part) - Number(from[n])]));
    return from.length === to.length && changed.length === 1 && changed[0] === 1;
  }

  /** Whether it is the number after the present page's. @param {Element} control @param {string} label */
  function isNextNumber(control, label) {
    const number = Number(/^\W*(?:page )?(\d{1,5})\W*$/.exec(label)?.[1]);
    if (!(number > 1)) return false;
    let cell = control;
    while (cell.parentElement && cell.parentElement.textContent?.trim() === control.textContent?.trim()) cell = cell.parentElement;
    let before = cell.previousSibling;
    while (before && !/\d/.test(before.textContent ?? "")) before = before.previousSibling;
    if (!before || /(\d+)\D*$/.exec((before.textContent ?? "").slice(-LONGEST_LABEL))?.[1] !== String(number - 1)) return false;
    const parts = "localName" in before ? [/** @type {Element} */ (before), .../** @type {Element} */ (before).querySelectorAll("*")] : [];
    const isMarked = (/** @type {Element} */ part) => part.matches("[aria-current]:not([aria-current=false]), :disabled") || CURRENT.test(classOf(part));
    if (parts.some(isMarked)) return true;
    if (isMarked(cell) || isMarked(control)) return false;
    const link = parts.find((part) => part.matches("button, a[href]"));
    if (!link) return cell.matches("a, button") || cell.querySelector("a, button") !== null || !parts.length;
    // The present page is a link like the others, so only the addresses can tell.
    const [own, target] = [targetOf(link), targetOf(control)];
    if (!own || !target) return false;
    if (own.href === here.href) return true;
    if (pageNumber !== undefined) return wresPageNumber(target) === pageNumber + 1;
    return number === 2 && !OFFSET.test(here.href) && (wresPageNumber(target) !== undefined || OFFSET.test(target.href));
  }

  /** @param {HTMLElement} control */
  function scoreOf(control) {
    const labels = wresLabelsOf(control);
    const words = labels.map((label) => label.replace(/^[^\p{L}]+|[^\p{L}\d]+$/gu, ""));
    const [own, around] = [classOf(control), classOf(control.parentElement)];
    const icon = labels.length ? "" : `${own} ${classOf(control.firstElementChild)}`;
    const isRel = /\bnext\b/i.test(control.getAttribute("rel") ?? "");
    const isWord = words.some((word) => NEXT.test(word));
    const isNumber = labels.some((label) => isNextNumber(control, label));
    const isArrow = labels.some((label) => /^[>＞›→❯▶►]$/.test(label)) || /(angle|chevron|arrow|caret)[-_](right|forward)/.test(icon);
    const isFarArrow = labels.some((label) => /^(»|>>)$/.test(label)) || /double[-_]right/.test(icon);
    // A container named `prev_next` holds both directions, and so says nothing.
    const isNamed = [own, around, classOf(control.firstElementChild)].some((name) => /next/i.test(name) && !/prev/i.test(name));
    const isMore = labels.some(wresAsksForMore);
    if (!(isRel || isWord || isNumber || isArrow || isFarArrow || isNamed || isMore)) return 0;

    const target = targetOf(control);
    const number = target ? wresPageNumber(target) : undefined;
    if (target && hostOf(target) !== hostOf(here) && here.host) return 0;
    if (target?.href === here.href && !control.matches("[onclick]") && !isWord) return 0;
    if (number !== undefined && number <= (pageNumber ?? 0) && target?.href !== here.href) return 0;
    const isBack = control.matches("[rel~=prev i]") || words.some((word) => BACK.test(word)) || labels.some((label) => BACK_ARROW.test(label));
    if (isBack && !isWord && !isRel) return 0;
    const isStep = target !== null && (number === (pageNumber ?? 1) + 1 || (number === 1 && pageNumber === undefined));
    const isPaged = target !== null && (number !== undefined || OFFSET.test(target.href));
    if (!isStep && (SEQUEL.test(`${labels.join(" ")} ${own} ${around}`) || control.closest(IN_SEQUEL))) return 0;
    const isInPager = control.closest(PAGER)?.contains(document.body) === false;
    // An article's link to the next one is also `rel=next`, but it bears that article's title.
    const isTitled = !isWord && words.some((word) => /\p{L}.* .*\p{L}/u.test(word) && !/pag|seite|next$/.test(word));
    if (isTitled && !isStep && !isMore) return 0;

    const isHint = control.localName === "link";
    const continuesHere = target !== null && (countsUp(target) || target.pathname.startsWith(here.pathname.replace(/\.\w+$/, "")));
    const evidence = Math.max(
      isRel && (!isHint || isPaged || continuesHere) ? 4 : 0,
      isWord ? 3 : 0,
      isNamed ? 2 : 0,
      isArrow || isNumber ? 1.5 : 0,
      isFarArrow || (target && isMore) ? 1 : 0,
    );
    if (!evidence) return 0;
    // A `link` in the head is written for search engines, and often drops the reader's sort order and filters.
    if (isHint) return MIN_SCORE;
    const score = evidence + (isInPager || isPaged || (target && countsUp(target)) ? 2 : 0);
    if (score < MIN_SCORE) return 0;
    // An arrow may lead to the last page, but some sites also count items where they say `page`.
    const skips = number !== undefined && number > (pageNumber ?? 1) + 1 && !isWord && !isRel && !isNumber;
    if (skips && !(isInPager && (isArrow || isNamed))) return 0;
    const staysHere = target?.pathname.replace(/\W*(page)?\W*\d*\/?$/i, "") === here.pathname.replace(/\W*(page)?\W*\d*\/?$/i, "");
    return skips ? MIN_SCORE : score + 0.1 + (isStep ? 1 : 0) + (staysHere ? 1 : 0) + (target ? 0.2 : 0);
  }

  /** An element that only a script makes a button. @param {HTMLElement} element */
  function looksPressable(element) {
    const hasHand = (/** @type {Element | null} */ each) => each !== null && getComputedStyle(each).cursor === "pointer";
    if (element.firstElementChild?.firstElementChild?.firstElementChild) return false;
    const invites = element.hasAttribute("tabindex") || (hasHand(element) && !hasHand(element.parentElement));
    return invites && !element.closest(WRES_CONTROLS) && !element.querySelector(WRES_CONTROLS);
  }

  const DECLARED = `${WRES_CONTROLS}, link[rel~=next i]`;
  const candidates = wresAll(`${DECLARED}, :is(div, span, li, i):not(a *)`).filter(
    (each) => each.childElementCount <= MAX_PARTS && (each.matches(DECLARED) || looksPressable(each)),
  );
  let best = { control: /** @type {HTMLElement | null} */ (null), score: 0 };
  for (const control of candidates) {
    const score = scoreOf(control);
    if (score > best.score && (control.localName === "link" || wresIsUsable(control))) best = { control, score };
  }
  if (!best.control) return undefined;
  const target = targetOf(best.control)?.href ?? "";
  return { control: best.control, target: target === here.href ? "" : target };
}

/** @param {string | null} address @returns {string | null} empty if the control must be pressed; null on the last page */
function wresNextPage(address) {
  return wresNextControl(address)?.target ?? null;
}

function wresPressNext() {
  wresNextControl(null)?.control.click();
}
