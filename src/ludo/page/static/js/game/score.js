// The running score of a game and its rematches.

import { h } from "../dom.js";
import { colorsOf, namesIn } from "../players.js";
import { avatar } from "../ui/bot-face.js";
import { formatNumber, t } from "../wording.js";

/** There is none until a game has been won. @param {View} view */
export function runningScore(view) {
  const { games, wins } = view.room.score;
  if (!games) return null;
  const names = namesIn(view);
  const winsOf = (/** @type {Color} */ color) => wins[color] ?? 0;
  const order = colorsOf(wins).sort((a, b) => winsOf(b) - winsOf(a));
  const items = order.map((color) =>
    h(
      "div",
      { "data-color": color, class: winsOf(color) > 0 && winsOf(color) === winsOf(order[0]) && "leads" },
      h("dt", {}, avatar(color, view.room.seats), h("bdi", {}, names[color])),
      h("dd", {}, formatNumber(winsOf(color))),
    ),
  );
  return h(
    "section",
    { class: "running-score" },
    h("h3", {}, t("results.score", { count: games })),
    h("dl", {}, items),
  );
}
