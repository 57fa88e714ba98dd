// The browser's offer to put the site on the home screen. Safari makes none: it has that under Share.

import { button } from "../ui/controls.js";
import { t } from "../wording.js";

/** @type {any} */
let offer = null;

/** Fires "change". */
export const installing = Object.assign(new EventTarget(), {
  isOffered: () => offer !== null,
  isDone: () => matchMedia("(display-mode: standalone)").matches,
  async ask() {
    const asking = offer?.prompt();
    setOffer(null);
    await asking;
  },
});

/** @param {Event | null} event */
function setOffer(event) {
  offer = event;
  installing.dispatchEvent(new Event("change"));
}

/**
 * It is hidden unless the browser offers.
 * @param {AbortSignal} signal
 */
export function installButton(signal, kind = "") {
  const node = button(t("device.install"), installing.ask, { icon: "screen", kind });
  const render = () => (node.hidden = !installing.isOffered());
  installing.addEventListener("change", render, { signal });
  render();
  return node;
}

addEventListener("beforeinstallprompt", setOffer);
addEventListener("appinstalled", () => setOffer(null));
