// What the first screen offers in place of a new game, to someone who has come through the host's tunnel.

import { h } from "../dom.js";
import { button } from "../ui/controls.js";
import { t } from "../wording.js";

/** @param {() => unknown} openLink */
export const visitorsCard = (openLink) =>
  h(
    "section",
    { class: "new-game card visiting" },
    h("h2", {}, t("visiting.title")),
    h("p", {}, t("visiting.explained")),
    button(t("home.open_link"), openLink, { icon: "people", kind: "primary large" }),
  );
