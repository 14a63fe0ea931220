// Finds consent dialogs, so that their text is no part of the page. Nothing in them is ever pressed.
/* exported wresConsentDialogs */
/* global wresAll, wresParentOf */

/** @returns {HTMLElement[]} */
function wresConsentDialogs() {
  const CONTROLS = "button, a, input[type=button], input[type=submit], [role=button], [onclick]";
  const ANSWER = new RegExp(
    "accept|agree|allow|reject|decline|consent|got it|understand|^ok(ay)?\\b|akzept|zustimm|einverstanden|ablehn|" +
      "erlaub|akkoord|toestaan|weiger|accord|refus|acept|rechaz|accett|rifiut|aceit|concord|zgadzam|akcept|godkänn|" +
      "souhlas|sprejm|kabul|принять|принима|соглас|同意|接受|동의|موافق|قبول",
    "i",
  );
  const SUBJECT = new RegExp(
    "cookie|consent|privacy|personal data|gdpr|datenschutz|einwilligung|toestemming|confidentialité|vie privée|" +
      "privacidad|prywatno|ciasteczk|piškot|çerez|куки|персональных|クッキー|隐私|쿠키|الخصوصية|تعريف الارتباط",
    "i",
  );
  const NAMED = /cookie|consent|gdpr|\bcmp/i;
  const LONGEST_ANSWER = 50;
  const OPENING = 600;

  /** The first words that are not on a control. @param {Element} element */
  function opening(element) {
    let text = "";
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (text.length < OPENING && walker.nextNode()) {
      const { parentElement, nodeValue } = walker.currentNode;
      if (!parentElement?.closest("button, a, style, script")) text += `${nodeValue?.trim()} `.trimStart();
    }
    return text;
  }

  /** @param {HTMLElement} element */
  function standsApart(element) {
    if (element.matches("dialog, [role$=dialog], [aria-modal=true]")) return true;
    const { position, zIndex } = getComputedStyle(element);
    const isNamed = NAMED.test(`${element.getAttribute("id")} ${element.getAttribute("class")}`);
    const floats = position === "fixed" || position === "sticky" || (position === "absolute" && Number(zIndex) > 9);
    // An application's shell may be fixed, or carry the dialog's class, too.
    if (!(floats || isNamed) || element.querySelector("main, [role=main], nav, article")) return false;
    return floats || (element.offsetHeight < innerHeight / 2 && !isOneOfMany(element));
  }

  /** Such as a card in a list of cookie recipes. @param {HTMLElement} element */
  function isOneOfMany(element) {
    const name = element.getAttribute("class");
    return Boolean(name) && [element.previousElementSibling, element.nextElementSibling].some((other) => other?.getAttribute("class") === name);
  }

  /** @type {Set<HTMLElement>} */
  const dialogs = new Set();
  /** @type {Set<HTMLElement>} */
  const tried = new Set();
  for (const control of wresAll(CONTROLS)) {
    const label = (control.getAttribute("value") || control.textContent || "").trim();
    if (label.length > LONGEST_ANSWER || !ANSWER.test(label) || !control.checkVisibility()) continue;
    /** @type {HTMLElement | null} */
    let found = null;
    for (let at = wresParentOf(control); at && at !== document.body && !tried.has(at); at = wresParentOf(at)) {
      tried.add(at);
      if (!standsApart(at) || !SUBJECT.test(opening(at))) continue;
      found = at;
      // A named part may lie within a larger dialog; what floats is the whole.
      if (getComputedStyle(at).position === "fixed" || at.localName === "dialog") break;
    }
    if (found) dialogs.add(found);
  }
  return [...dialogs];
}
