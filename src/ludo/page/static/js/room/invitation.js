// A link to a room or a club that another device can really open, with its QR code.

import { isOnServer, request } from "../api.js";
import { fill, h } from "../dom.js";
import { savedGame, saveGame } from "../saved.js";
import { button } from "../ui/controls.js";
import { guarded, toast } from "../ui/notices.js";
import { t } from "../wording.js";

/** @typedef {{url: string | null, can_open: boolean, home_only: boolean, has_tunnel: boolean}} Network */

const TUNNEL_CHECK_MS = 3000;

/** @param {HTMLTextAreaElement} field */
async function copy(field) {
  field.select();
  // Over plain http there is no clipboard interface, but the old command still works.
  const byCommand = () => document.execCommand("copy");
  const copied = await (navigator.clipboard?.writeText(field.value).then(() => true, byCommand) ??
    byCommand());
  toast(copied ? t("room.copied") : t("room.copy_by_hand"));
}

/**
 * @param {string} url
 * @param {string | false} caveat
 */
function linkCard(url, caveat) {
  const onfocus = () => field.select();
  /** @type {HTMLTextAreaElement} */
  const field = h("textarea", { readonly: true, "aria-label": t("room.link"), onfocus }, url);
  const src = `api/internal/qr?${new URLSearchParams({ text: url })}`;
  // Closing the share sheet rejects the promise, but is not an error.
  const share = () => navigator.share({ title: t("common.product"), url }).catch(() => {});
  return [
    h("img", { class: "qr", src, alt: t("room.qr"), width: 184, height: 184 }),
    h("div", { class: "link-field" }, h("div", {}, url), field),
    h(
      "div",
      { class: "row halves" },
      button(t("room.copy"), () => copy(field), { icon: "copy" }),
      "share" in navigator && button(t("room.share"), share, { icon: "people" }),
    ),
    caveat && h("small", {}, caveat),
  ];
}

/**
 * @param {string} path what follows the screen's name in the link
 * @param {"game" | "club"} screen
 */
export function invitation(path, screen = "game") {
  const node = h("div", { class: "invitation stack" });

  /** A tunnel can close, and its successor has another address. @param {Network} shown */
  async function followTunnel(shown) {
    do {
      await new Promise((resolve) => setTimeout(resolve, TUNNEL_CHECK_MS));
      const network = node.isConnected ? await request("internal/network").catch(() => shown) : shown;
      if (network.url !== shown.url) return show(network);
    } while (node.isConnected);
  }

  /** @param {Network} network */
  function show(network) {
    const { url, can_open, home_only, has_tunnel } = network;
    if (has_tunnel && isOnServer) {
      followTunnel(network);
      if (url && screen === "game" && savedGame(path).token) saveGame(path, { tunnel: url });
    }
    // The address that reached this page is a better guess than the server's, unless it was told its own.
    const base = !isOnServer && (home_only || !url) ? location.origin + location.pathname : url;
    const caveat = has_tunnel
      ? t("room.tunnel.caveat")
      : home_only && location.protocol === "http:" && t("room.home_only");
    if (base) return fill(node, linkCard(`${base.replace(/\/$/, "")}/#/${screen}/${path}`, caveat));
    if (has_tunnel) return fill(node, h("p", { role: "status" }, t("room.tunnel.closed")));
    const open = async () => show(await request("internal/network/open", { json: {} }));
    fill(
      node,
      h("p", {}, t("room.closed")),
      can_open
        ? button(t("room.open_to_home"), open, { kind: "primary" })
        : h("small", {}, t("room.how_to_open")),
    );
  }

  guarded(async () => show(await request("internal/network")))();
  return node;
}
