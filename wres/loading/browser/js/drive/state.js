// What Python asks a page while it waits.
/* exported wresAsJson, wresState, wresMatches, wresIsSelector */
/* global wresAll */

/** @param {unknown} answer @returns {string | Promise<string>} */
function wresAsJson(answer) {
  return answer instanceof Promise ? answer.then(wresAsJson) : JSON.stringify(answer ?? null);
}

/** @param {boolean} runsScripts */
function wresState(runsScripts) {
  const SCRIPTED = 'script:not([type*="json"]), [onload], [onerror], [onclick], [onscroll], iframe, frame, meta[http-equiv=refresh i]';
  const refresh = document.querySelector('meta[http-equiv="refresh" i]')?.getAttribute("content") ?? "";
  const leavesSoon = location.protocol.startsWith("http") && /^\s*[0-5]\b.*[;,]\s*\S/.test(refresh);
  const hasTimers = runsScripts && !dispatchEvent(new Event("wres-timers", { cancelable: true }));
  return {
    ready: document.readyState,
    elements: document.getElementsByTagName("*").length,
    scripted: document.querySelector(SCRIPTED) !== null,
    timers: hasTimers || leavesSoon,
  };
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
