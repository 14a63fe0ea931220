// All that the extension adds to a page: one transparent frame over the window, in a closed shadow root.
// Pointer and keys land in that frame, so the page's handlers never fire, and the panel and the
// highlights are drawn in it, where the page's styles and scripts do not reach.
/* exported WresFrame */

class WresFrame {
  static PANEL_WIDTH = "380px";

  /** @param {string} address */
  constructor(address) {
    this.host = document.createElement("wres-annotator");
    this.frame = document.createElement("iframe");
    this.frame.title = "Wres annotator";
    // A cross-origin isolated page embeds no other kind of frame.
    if (crossOriginIsolated) this.frame.setAttribute("credentialless", "");
    this.frame.src = address;
    // A shadow root's important rules beat the page's, and a constructed sheet is beyond its CSP.
    this.sheet = new CSSStyleSheet();
    const root = this.host.attachShadow({ mode: "closed" });
    root.adoptedStyleSheets = [this.sheet];
    root.append(this.frame);
    this.shield(true);
    // Beside the body, which is all that a capture reads; as a popover, above any z-index.
    this.frame.popover = "manual";
    document.documentElement.append(this.host);
    this.frame.showPopover();
    /** @type {CSSStyleSheet | null} */
    this.narrowing = null;
  }

  /** @param {boolean} raised whether the frame covers the page too, or only the panel */
  shield(raised) {
    this.sheet.replaceSync(`
      :host { all: initial !important; display: contents !important; }
      :host::before, :host::after { content: none !important; }
      iframe {
        position: fixed; inset: 0 0 0 auto; margin: 0; padding: 0; border: 0; height: 100%;
        width: ${raised ? "100%" : WresFrame.PANEL_WIDTH}; background: none; color-scheme: light;
        zoom: ${1 / Number(getComputedStyle(document.documentElement).zoom || 1)};
      }`);
  }

  /** Narrow the page, so that the panel hides none of it. */
  makeRoom() {
    this.giveRoomBack();
    this.narrowing = new CSSStyleSheet();
    this.narrowing.replaceSync(`:root {
      width: auto !important; min-width: 0 !important; margin-right: ${WresFrame.PANEL_WIDTH} !important; }`);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, this.narrowing];
  }

  giveRoomBack() {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.narrowing);
  }

  remove() {
    this.giveRoomBack();
    this.host.remove();
  }
}
