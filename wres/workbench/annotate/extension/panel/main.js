// Starts the panel once the script in its page has called.

import { Annotator } from "./annotator.js";
import { connectButtons, connectKeys } from "./controls.js";
import { PageLink } from "./links.js";
import { render } from "./render.js";
import { Stage } from "./stage.js";

/** @param {chrome.runtime.Port} port */
async function start(port) {
  // Every open panel hears every call.
  if (port.name !== location.hash.slice(1)) return;
  chrome.runtime.onConnect.removeListener(start);
  const page = new PageLink(port);
  const annotator = new Annotator(page, await page.ask("capture"));
  const stage = new Stage(annotator);
  annotator.onChange = () => render(stage);
  page.onNews = (news) => {
    annotator.hear(news);
    stage.draw();
  };
  connectButtons(annotator);
  connectKeys(stage);
  annotator.run(() => page.ask("shield", true));
  document.body.hidden = false;
}

chrome.runtime.onConnect.addListener(start);
