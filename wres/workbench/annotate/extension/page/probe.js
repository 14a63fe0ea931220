// Runs inside the page, apart from its scripts, and answers the panel's questions about it.
/* global wresCapture, WresFrame, WresGeometry */

(() => {
  const NEWS_EVERY_MS = 400;
  const QUIET_MS = 300;
  const PATIENCE_MS = 3000;
  /** @type {(() => void) | null} */
  let closePanel = null;

  const countElements = () => document.body?.getElementsByTagName("*").length ?? 0;

  /** Wait until the page stops building itself, within reason. */
  async function settle() {
    const deadline = performance.now() + PATIENCE_MS;
    for (let before = -1; performance.now() < deadline; ) {
      if (document.readyState === "complete" && countElements() === before) return;
      before = countElements();
      await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    }
  }

  /** Measure the page as `wres capture` does: at full width, from the top, its fades ended.
   * @param {WresFrame} frame */
  function measure(frame) {
    const { scrollX: left, scrollY: top } = window;
    frame.giveRoomBack();
    window.scrollTo({ left: 0, top: 0, behavior: "instant" });
    for (const animation of document.getAnimations()) {
      if (animation.playbackRate && animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
    }
    try {
      return wresCapture((element) => element === frame.host);
    } finally {
      frame.makeRoom();
      window.scrollTo({ left, top, behavior: "instant" });
    }
  }

  /** @param {WresFrame} frame @param {() => void} close @returns {Probe & {news(): PageNews}} */
  function makeProbe(frame, close) {
    let geometry = new WresGeometry([], [], []);
    let counted = countElements();
    /** @param {number} x @param {number} y */
    const stackAt = (x, y) => document.elementsFromPoint(x, y).filter((element) => element !== frame.host);
    return {
      capture() {
        const { columns, elements } = measure(frame);
        const { parent, visibility } = /** @type {Record<string, number[]>} */ (columns);
        geometry = new WresGeometry(elements, parent, visibility);
        counted = countElements();
        return JSON.stringify(columns);
      },
      elementAt(x, y) {
        const stack = stackAt(x, y);
        const [top] = stack;
        const unknown = Boolean(top?.closest("body") && !top.closest("svg") && !geometry.indices.has(top));
        return { element: geometry.elementAt(stack, x, y), unknown };
      },
      boxes: (elements) => elements.map((element) => geometry.box(element)),
      scroll: (x, y, left, top) => geometry.scroll(geometry.elementAt(stackAt(x, y), x, y), left, top),
      reveal: (element) => geometry.elements[element].scrollIntoView({ block: "center", behavior: "instant" }),
      shield(raised) {
        frame.shield(raised);
        if (raised) frame.frame.focus();
      },
      close,
      news: () => ({
        blocked: document.querySelector("dialog:modal") !== null,
        grown: Math.abs(countElements() - counted) > Math.max(20, counted / 5),
      }),
    };
  }

  function open() {
    // The secret pairs this script with its panel: a copy that the page embeds itself stays dead.
    const secret = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const frame = new WresFrame(`${chrome.runtime.getURL("panel/panel.html")}#${secret}`);
    const ending = new AbortController();
    const close = () => {
      ending.abort();
      frame.remove();
      closePanel = null;
    };
    closePanel = close;
    const connect = () => serve(chrome.runtime.connect({ name: secret }), makeProbe(frame, close), ending.signal);
    frame.frame.addEventListener("load", connect, { once: true });
    window.addEventListener("pagehide", close, { signal: ending.signal });
  }

  /** @param {chrome.runtime.Port} port @param {ReturnType<typeof makeProbe>} probe @param {AbortSignal} signal */
  function serve(port, probe, signal) {
    port.onMessage.addListener(({ id, method, values }) => {
      try {
        const result = Reflect.apply(probe[/** @type {keyof Probe} */ (method)], probe, values);
        if (!signal.aborted) port.postMessage({ id, result });
      } catch (error) {
        port.postMessage({ id, error: String(error) });
      }
    });
    port.onDisconnect.addListener(probe.close);
    const tell = () => port.postMessage({ news: probe.news() });
    const timer = setInterval(tell, NEWS_EVERY_MS);
    window.addEventListener("scroll", tell, { capture: true, passive: true, signal });
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      port.disconnect();
    });
  }

  chrome.runtime.onMessage.addListener((message, _sender, respond) => {
    if (message === "toggle") (closePanel ?? open)();
    respond();
  });
  // Back and forward restore a page without running this script again.
  window.addEventListener("pageshow", (event) => event.isTrusted && event.persisted && !closePanel && open());
  settle().then(() => closePanel || open());
})();
