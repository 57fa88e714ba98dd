// The bar at the head of every screen.

import { fileAddress, h } from "../dom.js";
import { t, withWording } from "../wording.js";
import { iconButton } from "./controls.js";

const openSettings = async () =>
  (await withWording(import("./settings-dialog.js"), "settings")).showSettings();

/** @param {import("../dom.js").Child[]} actions controls to stand before the settings button */
export function topBar(...actions) {
  const logo = h("img", { src: fileAddress("icons/icon.svg"), alt: "", width: 30, height: 30 });
  return h(
    "div",
    { class: "top-bar" },
    h("a", { class: "brand", href: "#/", title: t("common.home") }, logo, t("common.product")),
    actions,
    iconButton("settings", t("common.settings"), openSettings, { "aria-keyshortcuts": "?" }),
  );
}
