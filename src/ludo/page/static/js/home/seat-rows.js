// A row for each seat: its pawn, a name, and who takes it.

import { isOnDevice } from "../api.js";
import { pawnSprite } from "../board/sprites.js";
import { h } from "../dom.js";
import { botName, colorInSentence, colorName } from "../players.js";
import { nameInput, select } from "../ui/controls.js";
import { t } from "../wording.js";
import { botSeat } from "./draft.js";

/** Enter must not submit the form. @param {KeyboardEvent & {target: HTMLElement}} event */
function toNextName({ key, isComposing, target }) {
  if (key !== "Enter" || isComposing) return;
  const names = [...(target.closest(".seats")?.querySelectorAll("input") ?? [])];
  const next = names[names.findIndex((name) => name === target) + 1];
  if (next) next.focus();
  else target.blur();
}

/**
 * @param {Pick<import("./draft.js").Draft, "seats" | "names">} table changed in place
 * @param {Color[]} colors
 * @param {Catalog} catalog
 * @param {{mayBeEmpty: boolean, onSeat: () => void, onName?: () => void}} options
 */
export function seatRows(table, colors, catalog, { mayBeEmpty, onSeat, onName }) {
  /** @type {[string, string][]} */
  const kinds = [["human", t("home.kinds.human")]];
  if (!isOnDevice) kinds.push(["open", t("home.kinds.open")]);
  for (const bot of catalog.bots) kinds.push([botSeat(bot), botName(bot)]);
  if (mayBeEmpty) kinds.push(["none", t("home.kinds.none")]);
  const rows = colors.map((color) => {
    const kind = table.seats[color];
    const name = nameInput(catalog, {
      value: table.names[color],
      placeholder: t("home.name"),
      "aria-label": t("home.name_for", { color: colorInSentence(color) }),
      onkeydown: toNextName,
      oninput: (event) => {
        table.names[color] = event.target.value;
        onName?.();
      },
    });
    const choose = (/** @type {string} */ value) => {
      table.seats[color] = value;
      onSeat();
    };
    return h(
      "li",
      { class: kind === "none" ? "seat empty" : "seat", "data-color": color },
      pawnSprite(color),
      kind === "human" ? name : h("b", {}, colorName(color)),
      select(kinds, kind, choose, {
        "aria-label": t("home.who_plays", { color: colorInSentence(color) }),
        "data-key": color,
      }),
    );
  });
  return h("ul", { class: "seats plain-list" }, rows);
}
