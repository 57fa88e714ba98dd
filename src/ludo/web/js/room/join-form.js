// Taking a seat: a name, a colour, and this browser's share of the dice.

import { hasCode } from "../api.js";
import { h, refill } from "../dom.js";
import { colorName, colorsOf } from "../players.js";
import { savedGame } from "../saved.js";
import { recall, remember } from "../storage.js";
import { button, segmented } from "../ui/controls.js";
import { emblem } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";
import { takeSeat } from "./joining.js";

const RETRY_MS = 1500;

/** @param {Room} room */
export const openSeats = (room) => colorsOf(room.seats).filter((color) => room.seats[color]?.kind === "open");

/**
 * @param {import("../game/session.js").Session} session
 * @param {Catalog} catalog
 * @param {AbortSignal} signal
 */
export function joinForm(session, catalog, signal) {
  const name = h("input", {
    type: "text",
    maxlength: catalog.limits.name_length,
    autocomplete: "nickname",
    dir: "auto",
  });
  const lastName = recall("name");
  name.value = !session.token && typeof lastName === "string" ? lastName : "";
  /** @type {Color | undefined} */
  let chosen;
  let adding = false;

  const join = guarded(async () => {
    if (!session.token) remember("name", name.value);
    try {
      await takeSeat(session.view, { name: name.value, color: chosen });
    } catch (error) {
      // The seat may be theirs already, and then there is no form left to press again.
      const retry = () => savedGame(session.id).joining && !session.signal.aborted && join();
      if (hasCode(error, "offline")) setTimeout(retry, RETRY_MS);
      throw error;
    }
    name.value = "";
    adding = false;
    await session.identify();
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    join();
  };
  const form = h("form", { class: "stack join", onsubmit });

  function addPlayer() {
    adding = true;
    render();
    name.focus();
  }

  let shown = "";
  function render() {
    const free = openSeats(session.view.room);
    const isSeated = session.view.you.colors.length > 0;
    const state = String([free, isSeated, adding]);
    if (state === shown) return;
    shown = state;
    if (chosen && !free.includes(chosen)) chosen = undefined;
    form.hidden = !free.length;
    if (isSeated && !adding) return refill(form, button(t("room.add_player"), addPlayer, { icon: "people" }));
    /** @type {[Color, import("../dom.js").Child[]][]} */
    const colors = free.map((color) => [color, [emblem(color), colorName(color)]]);

    refill(
      form,
      h("label", {}, isSeated ? t("room.their_name") : t("room.your_name"), name),
      free.length > 1 && segmented(t("room.colour"), colors, chosen ?? free[0], (color) => (chosen = color)),
      h("button", { class: "button primary large" }, t("room.join")),
    );
  }

  session.watch(render, signal);
  return form;
}
