// The only part that talks to the server, and only for the panel: never for a script inside a page.

const PANEL = chrome.runtime.getURL("panel/panel.html");
const DOWN = { error: { kind: "down", message: "The server does not answer." } };

/** @param {string} name a file that `wres annotate` writes into the extension's folder */
async function generated(name) {
  return (await fetch(chrome.runtime.getURL(name), { cache: "no-store" })).json();
}

/** @param {string} route @param {unknown} body @returns {Promise<Reply>} */
async function post(route, body) {
  try {
    // Read every time: a restarted server has a new port and token.
    const { port, token } = await generated("connection.json");
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const answer = await response.json();
    return response.ok ? { body: answer } : answer;
  } catch {
    return DOWN;
  }
}

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  if (!sender.url?.startsWith(PANEL)) return false;
  post(message.route, message.body).then(respond);
  return true;
});

chrome.action.onClicked.addListener(async ({ id: tabId }) => {
  if (tabId === undefined) return;
  try {
    await chrome.tabs.sendMessage(tabId, "toggle");
  } catch {
    await inject(tabId);
  }
});

/** @param {number} tabId */
async function inject(tabId) {
  try {
    await chrome.scripting.executeScript({ target: { tabId }, files: await generated("scripts.json") });
  } catch (error) {
    await chrome.action.setBadgeText({ tabId, text: "!" });
    await chrome.action.setTitle({ tabId, title: `Wres cannot open on this page. ${error}` });
  }
}

// Unsaved labels hold a page's text, which scripts inside other pages have no need of.
chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" }).catch(() => {});
