// The head of a club's page: its words, beside a huddle of pawns.

import { pawnSprite } from "../board/sprites.js";
import { h } from "../dom.js";

/** From the back row to the front. @type {Color[]} */
const HUDDLE = ["green", "blue", "yellow", "red"];

/** @param {import("../dom.js").Child[]} words */
export const crest = (...words) =>
  h(
    "div",
    { class: "crest" },
    h("div", {}, words),
    h(
      "div",
      { class: "huddle", "aria-hidden": "true" },
      HUDDLE.map((color) => pawnSprite(color)),
    ),
  );
