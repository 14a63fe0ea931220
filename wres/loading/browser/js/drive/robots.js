// What a page and its frames ask of crawlers.
/* exported wresDocuments, wresObeyFrames */
/* global wresAll, wresFrameDocument */

/** The frames that `wresDocuments` last listed. @type {Document[]} */
var wresListedFrames; // eslint-disable-line no-var -- a world may be given this script twice

/** The page and then each frame that is read with it: where it was loaded from, and all its named meta tags. */
function wresDocuments() {
  wresListedFrames = wresAll("iframe, frame").flatMap((frame) => wresFrameDocument(frame) ?? []);
  return [document, ...wresListedFrames].map((each) => ({
    url: each.defaultView?.performance.getEntriesByType("navigation")[0]?.name ?? "",
    meta: [...each.querySelectorAll("meta[name]")].map((tag) => [tag.getAttribute("name"), tag.getAttribute("content") ?? ""]),
  }));
}

/** @param {string[][]} directives those of each listed frame */
function wresObeyFrames(directives) {
  wresListedFrames.forEach((frame, place) => {
    if (directives[place].includes("noindex")) frame.body.replaceChildren();
    if (directives[place].includes("nofollow")) for (const link of frame.links) link.relList.add("nofollow");
  });
}
