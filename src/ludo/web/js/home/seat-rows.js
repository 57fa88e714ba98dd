// A row for each seat: its pawn, a name, and who takes it.

import { text as common } from "../../text/en/common.js";
import { text } from "../../text/en/home.js";
import { pawnSprite } from "../board/sprites.js";
import { h } from "../dom.js";
import { select } from "../ui/controls.js";

/**
 * @param {Pick<import("./draft.js").Draft, "seats" | "names">} table changed in place
 * @param {Color[]} colors
 * @param {Catalog} catalog
 * @param {{mayBeEmpty: boolean, onSeat: () => void, onName?: () => void}} options
 */
export function seatRows(table, colors, catalog, { mayBeEmpty, onSeat, onName }) {
  /** @type {[string, string][]} */
  const kinds = [
    ["human", text.kinds.human],
    ["open", text.kinds.open],
    ...catalog.bots.map((bot) => /** @type {[string, string]} */ ([`bot:${bot}`, common.bot(bot)])),
  ];
  if (mayBeEmpty) kinds.push(["none", text.kinds.none]);
  const rows = colors.map((color) => {
    const kind = table.seats[color];
    const name = h("input", {
      type: "text",
      value: table.names[color],
      placeholder: text.nameOf(color),
      "aria-label": text.nameOf(color),
      maxlength: catalog.limits.name_length,
      autocomplete: "off",
      dir: "auto",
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
      kind === "human" ? name : h("b", {}, common.colors[color]),
      select(kinds, kind, choose, { "aria-label": text.whoPlays(color), "data-key": color }),
    );
  });
  return h("ul", { class: "seats plain-list" }, rows);
}
