// What Python asks a page while it waits, and the measurement that it asks for in the end.
/* exported wresState, wresMatches, wresIsSelector, wresMeasure */
/* global wresCapture */

/** @param {boolean} runsScripts */
function wresState(runsScripts) {
  const SCRIPTED = 'script:not([type*="json"]), [onload], [onerror], iframe, frame';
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
  return document.querySelector(selector) !== null;
}

function wresMeasure({ within, tidy }) {
  if (within !== null && !wresIsSelector(within)) return { badSelector: within };
  if (tidy) for (const a of document.getAnimations()) try { a.finish() } catch { a.cancel() }
  const { columns, elements } = wresCapture();
  return { columns, within: within === null ? null : elements.flatMap((e, i) => (e.matches(within) ? [i] : [])) };
}
