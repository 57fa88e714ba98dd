// The tray of one-tap reactions.

import { h } from "../dom.js";
import { t } from "../wording.js";

/**
 * Open the tray above the tools, or close it.
 * @param {import("../game/session.js").Session} session
 * @param {Catalog} catalog
 * @param {HTMLElement} opener
 */
export function showReactions(session, catalog, opener) {
  if (opener.nextElementSibling?.matches(".reactions")) return opener.nextElementSibling.remove();
  const close = () => {
    tray.remove();
    // Back to the game, so that Space rolls and does not open the tray again.
    document.querySelector(/** @type {"button"} */ (".turn button"))?.focus();
  };
  const buttons = catalog.reactions.map((reaction) => {
    const [picture, label] = [t(`room.reaction.${reaction}.picture`), t(`room.reaction.${reaction}.label`)];
    const onclick = () => {
      session.send({ type: "reaction", reaction });
      close();
    };
    return h(
      "button",
      { type: "button", class: "icon-button", "aria-label": label, title: label, onclick },
      picture,
    );
  });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close();
  const tray = h(
    "div",
    { class: "reactions", role: "group", "aria-label": t("room.reactions_title"), onkeydown },
    buttons,
  );
  const dismiss = (/** @type {Event} */ { target }) => {
    if (target instanceof Node && (tray.contains(target) || opener.contains(target))) return;
    tray.remove();
    removeEventListener("pointerdown", dismiss);
  };
  addEventListener("pointerdown", dismiss, { signal: session.signal });
  opener.after(tray);
  buttons[0].focus();
}
