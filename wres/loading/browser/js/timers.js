// Runs in the page's own world, before its scripts. It tells whether a timer that may draw something
// is still to fire, so that a late list is waited for and a finished page is not.
(() => {
  const LONGEST_DELAY = 6000;
  const SOON_AFTER = 100;
  // Taken now, since the page may replace any of them.
  const { apply } = Reflect;
  const sourceOf = Function.prototype.toString;
  const now = performance.now.bind(performance);
  const { preventDefault } = Event.prototype;

  // The timers that are still to fire, by id.
  const timers = Object.create(null);
  // Callbacks that ran and drew nothing: clocks and polling, which are not waited for again.
  const isIdle = Object.create(null);
  let last = { key: "", time: 0 };
  /** @type {MutationObserver | undefined} */
  let observer;

  // Decided when asked, since what a callback drew is known only after it has set its next timer.
  function isAnyAwaited() {
    for (const id in timers) if (timers[id].answersUser || !isIdle[timers[id].key]) return true;
    return false;
  }

  /** @param {MutationRecord[]} changes */
  function noteChanges(changes) {
    if (now() - last.time > SOON_AFTER) return;
    for (let c = 0; c < changes.length; c++) {
      const added = changes[c].addedNodes;
      for (let n = 0; n < added.length; n++) if (added[n].nodeType === 1) delete isIdle[last.key];
    }
  }

  function watchChanges() {
    if (observer) return;
    observer = new Observer(noteChanges);
    observer.observe(document, { childList: true, subtree: true });
  }

  /** @type {(native: any, self: unknown, given: any[]) => any} */
  function start(native, self, given) {
    const callback = given[0];
    const delay = Number(given[1]) || 0;
    if (delay > LONGEST_DELAY) return apply(native, self, given);
    if (typeof callback !== "function") {
      // Code in a string cannot be wrapped, so a timer of the same length stands for it.
      start(nativeTimeout, self, [() => {}, delay]);
      return apply(native, self, given);
    }
    const key = delay + apply(sourceOf, callback, []);
    given[0] = function () {
      if (native === nativeTimeout) delete timers[id];
      timer.answersUser = false;
      watchChanges();
      isIdle[key] = true;
      last = { key, time: now() };
      try {
        return apply(callback, this, arguments);
      } finally {
        last.time = now();
      }
    };
    const id = apply(native, self, given);
    // A timer that answers a click or a scroll is never routine.
    const timer = { key, answersUser: window.event?.type === "scroll" || window.event?.type === "click" };
    timers[id] = timer;
    return id;
  }

  /** @type {(native: any, self: unknown, given: any[]) => any} */
  function stop(native, self, given) {
    delete timers[given[0]];
    return apply(native, self, given);
  }

  const Observer = MutationObserver;
  const nativeTimeout = setTimeout;
  window.setTimeout = new Proxy(setTimeout, { apply: start });
  window.setInterval = new Proxy(setInterval, { apply: start });
  window.clearTimeout = new Proxy(clearTimeout, { apply: stop });
  window.clearInterval = new Proxy(clearInterval, { apply: stop });
  // An event is the one thing that passes between this world and the isolated one.
  addEventListener("wres-timers", (question) => isAnyAwaited() && apply(preventDefault, question, []));
})();
