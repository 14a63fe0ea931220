// What Python asks a page while it waits.
/* exported wresAsJson, wresState, wresLeave, wresMatches, wresIsSelector */
/* global wresAll, wresFrameDocument */

/** @param {unknown} answer @returns {string | Promise<string>} */
function wresAsJson(answer) {
  return answer instanceof Promise ? answer.then(wresAsJson) : JSON.stringify(answer ?? null);
}

/** @param {boolean} runsScripts */
function wresState(runsScripts) {
  const SCRIPTED = 'script:not([type*="json"]), [onload], [onerror], meta[http-equiv=refresh i]';
  // A frame of another origin is not read, and cannot change a page that has no script.
  const documents = [document];
  for (const each of documents) {
    for (const frame of each.querySelectorAll("iframe, frame")) documents.push(...[wresFrameDocument(frame) ?? []].flat());
  }
  const scripted = documents.some((each) => each.querySelector(SCRIPTED));
  const refresh = document.querySelector('meta[http-equiv="refresh" i]')?.getAttribute("content") ?? "";
  const leavesSoon = location.protocol.startsWith("http") && /^\s*[0-5]\b.*[;,]\s*\S/.test(refresh);
  const hasTimers = runsScripts && !dispatchEvent(new Event("wres-timers", { cancelable: true }));
  return {
    ready: document.readyState,
    elements: document.getElementsByTagName("*").length,
    interactive: scripted || document.querySelector("[onclick], [onscroll], iframe, frame") !== null,
    scripted,
    timers: hasTimers || leavesSoon,
  };
}

/** What a tab keeps from page to page is cleared, after the page's own handlers have had their last word. */
function wresLeave() {
  const clear = () => {
    window.name = "";
    sessionStorage.clear();
  };
  for (const last of ["pagehide", "visibilitychange", "unload"]) addEventListener(last, clear);
}

/** @param {string} selector */
function wresIsSelector(selector) {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} selector */
function wresMatches(selector) {
  return document.querySelector(selector) !== null || wresAll(selector).length > 0;
}
