// The browser's offer to put the site on the home screen. Safari makes none: it has that under Share.

/** @type {any} */
let offer = null;

/** Fires "change". */
export const installing = Object.assign(new EventTarget(), {
  isOffered: () => offer !== null,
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

addEventListener("beforeinstallprompt", setOffer);
addEventListener("appinstalled", () => setOffer(null));
