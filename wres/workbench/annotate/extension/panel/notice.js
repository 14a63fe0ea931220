// The one line at the top of the panel: the most urgent thing to know, or what to do next.

import { hintFor } from "./labels.js";

/** @param {import("./annotator.js").Annotator} annotator @returns {[tone: string, text: string]} */
export function noticeOf(annotator) {
  const { session, failure, outcome, tool, selection } = annotator;
  if (annotator.blocked) return ["bad", "The page shows a dialog. Close it first."];
  if (annotator.serverDown) {
    return ["bad", "The server is down. Your labels are kept in this browser: start “wres annotate” again, then save."];
  }
  if (failure) return ["bad", failure.message];
  if (annotator.paused) return ["", "The page is yours: close a banner, log in, load more. Then press “Use page” again."];
  if (!session.view) return ["", "Reading the page…"];
  if (outcome?.status === "saved") return ["good", `Saved as ${outcome.name}`];
  if (outcome?.status === "recipe") return ["good", `Saved. Use it with: wres extract --recipe ${outcome.name}`];
  if (outcome?.status === "table") return ["good", `Downloaded ${outcome.name}`];
  if (outcome?.status === "invalid") return ["bad", `Not saved. ${session.view.problems[0]?.message ?? ""}`];
  if (outcome?.status === "exists") return ["", "Not saved yet: choose below."];

  const { note, draft } = session.view;
  const next = tool ? hintFor(tool) : selection && !selection.action ? "Choose a label for the selection, or remove it." : "";
  const plain = {
    accept: "Check the table, then save. Click an element to correct it.",
    reject: "The page will be saved as one to reject, without a ranking.",
    ignore: "The page will leave the queue, and nothing is learnt from it.",
  };
  return ["", [note, next].filter(Boolean).join(" ") || plain[draft.verdict]];
}
