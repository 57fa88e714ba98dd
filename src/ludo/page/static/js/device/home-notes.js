// What the first screen of the static site says that a server's does not.

import { fill, h } from "../dom.js";
import { percent } from "../format.js";
import { button, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { t, withWording } from "../wording.js";
import { engine } from "./engine.js";
import { installButton } from "./installing.js";
import { siteCache } from "./offline.js";
import { persistence } from "./persistence.js";
import { startingWords } from "./progress.js";
import { fetchMissingFiles } from "./site.js";

export const pitch = () => t("device.pitch");

/** The worse of two states: that of the page's files, and that of the large ones. */
function offlineState() {
  const states = [siteCache.state, engine.condition.offline];
  /** @type {(typeof states)[number][]} */
  const worstFirst = ["unkept", "broken", "downloading", "due"];
  return worstFirst.find((state) => states.includes(state)) ?? "ready";
}

const retryButton = () => button(t("common.try_again"), fetchMissingFiles, { kind: "quiet" });

/** @param {string} sentence */
const withRetry = (sentence) => [h("span", {}, sentence), retryButton()];

const openBackupSheet = async () =>
  (await withWording(import("./backup-sheet.js"), "backup")).showBackupSheet();

function words() {
  const { state, share, failure } = engine.condition;
  if (state === "failed") return withRetry(t(`device.failure.${failure}`));
  if (state === "interrupted") return [...startingWords(), retryButton()];
  if (state !== "ready") return startingWords();
  const offline = offlineState();
  if (offline === "broken") return withRetry(t("device.offline.broken"));
  if (offline === "unkept") return [t("device.offline.unkept")];
  if (offline === "due") return [t("device.offline.due")];
  if (offline === "ready") return [icon("check"), h("span", {}, t("device.offline.ready"))];
  return [
    h("span", {}, t("device.offline.downloading", { percent: percent(share) })),
    h("progress", { value: share, "aria-hidden": "true" }),
  ];
}

/** @param {AbortSignal} signal */
function storageWarning(signal) {
  const node = h(
    "div",
    { class: "storage-warning" },
    h("p", {}, t("device.at_risk")),
    button(t("device.at_risk.action"), openBackupSheet),
    iconButton("close", t("common.close"), () => persistence.stopWarning()),
  );
  const render = () => (node.hidden = !persistence.needsWarning);
  persistence.addEventListener("change", render, { signal });
  render();
  return node;
}

/** How far the site is saved, and whether the games are safe. @param {AbortSignal} signal */
export function readiness(signal) {
  const node = h("div", { class: "readiness" });
  const render = () => {
    fill(node, words());
    node.dataset.state = engine.condition.state;
    node.dataset.offline = offlineState();
  };
  for (const source of [engine, siteCache]) source.addEventListener("change", render, { signal });
  render();
  return h("div", { class: "device-notes" }, node, storageWarning(signal));
}

function briefState() {
  const { state } = engine.condition;
  const offline = offlineState();
  if (["failed", "interrupted"].includes(state) || ["broken", "unkept"].includes(offline))
    return { sign: "unsaved", words: t("device.sign.unsaved") };
  if (state === "ready" && offline === "ready") return { sign: "ready", words: t("device.sign.ready") };
  return { sign: "loading", words: t("device.sign.loading") };
}

/**
 * The line of readiness in a word or two, for the top bar: on a phone the line lies below the games.
 * @param {() => unknown} showLine
 * @param {AbortSignal} signal
 */
export function readinessSign(showLine, signal) {
  const node = h("button", { type: "button", class: "button quiet readiness-sign", onclick: showLine });
  const render = () => {
    const { sign, words } = briefState();
    if (sign === node.dataset.sign) return;
    node.dataset.sign = sign;
    fill(node, icon(sign === "ready" ? "check" : "download"), h("span", {}, words));
  };
  for (const source of [engine, siteCache]) source.addEventListener("change", render, { signal });
  render();
  return node;
}

/** @param {AbortSignal} signal */
export function elsewhere(signal) {
  const backup = button(t("device.backup"), openBackupSheet, {
    icon: "download",
    kind: "quiet backup-button",
  });
  const server = document.documentElement.dataset.site;
  const line = server ? h("a", { href: server }, t("device.elsewhere.linked")) : t("device.elsewhere");
  return h("div", { class: "elsewhere" }, backup, installButton(signal, "quiet"), h("p", {}, line));
}
