// Taking a seat: a name, a colour, and this browser's share of the dice.

import { hasCode } from "../api.js";
import { h, refill } from "../dom.js";
import { languageButton } from "../language/button.js";
import { colorName, takesPart } from "../players.js";
import { savedGame } from "../saved.js";
import { recall, remember } from "../storage.js";
import { button, segmented } from "../ui/controls.js";
import { emblem } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";
import { takeSeat } from "./joining.js";
import { nameField } from "./name-field.js";
import { freeSeats } from "./rights.js";

const RETRY_MS = 1500;

/**
 * @param {import("../game/session.js").Session} session
 * @param {Catalog} catalog
 * @param {AbortSignal} signal
 */
export function joinForm(session, catalog, signal) {
  const name = nameField(catalog, takesPart(session.view.you) ? "" : recall("name"));
  /** @type {Color | undefined} */
  let chosen;
  let adding = false;

  const join = guarded(async () => {
    if (!takesPart(session.view.you)) remember("name", name.value);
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
  // The name field is never taken out of the page, or a phone would put its keyboard away in mid-word.
  const [caption, choice] = [h("span"), h("div")];
  const submit = h("button", { class: "button primary large" }, t("room.join"));
  const fields = h(
    "div",
    { class: "stack" },
    h("label", {}, caption, name),
    choice,
    submit,
    languageButton(),
  );
  const add = button(t("room.add_player"), addPlayer, { icon: "people" });
  const form = h("form", { class: "stack join", onsubmit }, add, fields);

  function addPlayer() {
    adding = true;
    render();
    name.focus();
  }

  let shown = "";
  function render() {
    const free = freeSeats(session.view);
    const isSeated = session.view.you.colors.length > 0;
    const state = String([free, isSeated, adding]);
    if (state === shown) return;
    shown = state;
    if (chosen && !free.includes(chosen)) chosen = undefined;
    form.hidden = !free.length;
    fields.hidden = isSeated && !adding;
    add.hidden = !fields.hidden;
    caption.textContent = isSeated ? t("room.their_name") : t("room.your_name");
    /** @type {[Color, import("../dom.js").Child[]][]} */
    const colors = free.map((color) => [color, [emblem(color), colorName(color)]]);
    choice.hidden = free.length < 2;
    refill(
      choice,
      !choice.hidden && segmented(t("room.colour"), colors, chosen ?? free[0], (color) => (chosen = color)),
    );
  }

  session.watch(render, signal);
  return form;
}
