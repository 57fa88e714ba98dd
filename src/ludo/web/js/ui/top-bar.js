// The bar at the head of every screen.

import { text } from "../../text/en/common.js";
import { h } from "../dom.js";
import { iconButton } from "./controls.js";

const openSettings = async () => (await import("./settings-dialog.js")).showSettings();

/** @param {Node[]} actions controls to stand before the settings button */
export function topBar(...actions) {
  const logo = h("img", { src: "icons/icon.svg", alt: "", width: 30, height: 30 });
  return h(
    "div",
    { class: "top-bar" },
    h("a", { class: "brand", href: "#/", title: text.home }, logo, text.product),
    actions,
    iconButton("settings", text.settings, openSettings, { "aria-keyshortcuts": "?" }),
  );
}
