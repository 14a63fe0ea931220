// The panel's two links: to the script in its page, and through the worker to the server.

export class ServerError extends Error {
  /** @param {{kind: string, message: string}} error */
  constructor({ kind, message }) {
    super(message);
    this.kind = kind;
  }
}

/** @param {Route} route @param {object} body */
export async function askServer(route, body) {
  /** @type {Reply} */
  const reply = await chrome.runtime.sendMessage({ route, body });
  if ("error" in reply) throw new ServerError(reply.error);
  return reply.body;
}

export class PageLink {
  /** @param {chrome.runtime.Port} port */
  constructor(port) {
    this.port = port;
    this.calls = 0;
    /** @type {Map<number, PromiseWithResolvers<any>>} */
    this.waiting = new Map();
    /** @type {(news: PageNews) => void} */
    this.onNews = () => {};
    port.onMessage.addListener(({ id, result, error, news }) => {
      if (news) return this.onNews(news);
      const call = this.waiting.get(id);
      this.waiting.delete(id);
      return error ? call?.reject(new Error(error)) : call?.resolve(result);
    });
  }

  /**
   * @template {keyof Probe} Method
   * @param {Method} method @param {Parameters<Probe[Method]>} values
   * @returns {Promise<ReturnType<Probe[Method]>>}
   */
  ask(method, ...values) {
    const call = Promise.withResolvers();
    this.calls += 1;
    this.waiting.set(this.calls, call);
    this.port.postMessage({ id: this.calls, method, values });
    return /** @type {Promise<any>} */ (call.promise);
  }

  /** @param {string} url */
  async visit(url) {
    await chrome.tabs.update(this.port.sender?.tab?.id, { url });
  }
}
