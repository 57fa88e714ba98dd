// Taking a seat: a name, a colour, and this browser's share of the dice.

import { text as common } from "../../text/en/common.js";
import { text } from "../../text/en/room.js";
import { hasCode, request } from "../api.js";
import { h, refill } from "../dom.js";
import { colorsOf } from "../players.js";
import { contribute, saveGame } from "../saved.js";
import { recall, remember } from "../storage.js";
import { button, segmented } from "../ui/controls.js";
import { emblem } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";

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
  name.value = session.token ? "" : (recall("name") ?? "");
  /** @type {Color | undefined} */
  let chosen;
  let adding = false;

  const join = guarded(async () => {
    const { id, token: held, view } = session;
    // A seat may have been taken on a try whose answer was lost, so the same try is sent again first.
    const attempt = recall(`joining.${id}`) ?? { name: name.value, color: chosen };
    remember(`joining.${id}`, attempt);
    try {
      const { token } = await contribute(view, ({ key, contribution }) =>
        request(`games/${id}/join`, { json: { ...attempt, contribution }, token: held, key }),
      );
      saveGame(id, { token });
      remember(`joining.${id}`, null);
    } catch (error) {
      if (!hasCode(error, "offline")) remember(`joining.${id}`, null);
      throw error;
    }
    if (!held) remember("name", attempt.name);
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
    if (isSeated && !adding) return refill(form, button(text.addPlayer, addPlayer, { icon: "people" }));
    /** @type {[string, import("../dom.js").Child[]][]} */
    const colors = free.map((color) => [color, [emblem(color), common.colors[color]]]);
    const choose = (/** @type {string} */ color) => (chosen = /** @type {Color} */ (color));
    refill(
      form,
      h("label", {}, isSeated ? text.theirName : text.yourName, name),
      free.length > 1 && segmented(text.colour, colors, chosen ?? free[0], choose),
      h("button", { class: "button primary large" }, text.join),
    );
  }

  session.watch(render, signal);
  if (recall(`joining.${session.id}`)) join();
  return form;
}
