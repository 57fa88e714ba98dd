// The sheet that says how safe the games are, and offers to install the site, or to download or load them.

import { fill, h } from "../dom.js";
import { savedIds } from "../saved.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { explain } from "../ui/notices.js";
import { t } from "../wording.js";
import { downloadGames, loadGames } from "./backup.js";
import { installButton, installing } from "./installing.js";
import { persistence } from "./persistence.js";

/** @param {Awaited<ReturnType<typeof loadGames>>} counts */
const reportOf = ({ loaded, present, diverged, unreadable }) => [
  loaded ? t("backup.loaded", { count: loaded }) : t("backup.none_loaded"),
  present > 0 && t("backup.present", { count: present }),
  diverged > 0 && t("backup.diverged", { count: diverged }),
  unreadable > 0 && t("backup.unreadable", { count: unreadable }),
];

export function showBackupSheet() {
  const { dialog, body, signal } = openDialog(t("device.backup"), "backup-sheet");
  const outcome = h("div", { class: "outcome", role: "status" });
  let hasNewGames = false;

  /** One at a time. The outcome stays on the sheet. @param {() => Promise<(string | false)[]>} job */
  async function run(job) {
    if (outcome.hasAttribute("aria-busy")) return;
    outcome.setAttribute("aria-busy", "true");
    try {
      fill(
        outcome,
        (await job()).map((sentence) => sentence && h("p", {}, sentence)),
      );
    } catch (error) {
      fill(outcome, h("p", { class: "problem" }, explain(error)));
    }
    outcome.removeAttribute("aria-busy");
    outcome.scrollIntoView({ block: "nearest" });
    render();
  }

  async function download() {
    const count = await downloadGames();
    if (count) persistence.stopWarning();
    return [count ? t("backup.downloaded", { count }) : t("backup.no_games")];
  }

  async function load() {
    const [file] = input.files ?? [];
    if (!file) return [];
    const bar = h("progress", { "aria-hidden": "true" });
    fill(outcome, h("p", {}, t("backup.loading")), bar);
    const loading = loadGames(file, (share) => share && (bar.value = share), signal);
    const counts = await loading.finally(() => (input.value = ""));
    hasNewGames ||= counts.loaded > 0;
    if (signal.aborted) showNewGames();
    return reportOf(counts);
  }

  const showNewGames = () => hasNewGames && dispatchEvent(new Event("gameschange"));

  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", hidden: true, onchange: () => run(load) });
  const safety = h("p");
  const byMenu = h("small", {}, t("backup.install_by_menu"));
  const downloader = button(t("backup.download"), () => run(download), { icon: "download", kind: "primary" });

  function render() {
    fill(safety, persistence.isPromised ? t("backup.promised") : t("backup.unpromised"));
    byMenu.hidden = persistence.isPromised || installing.isOffered() || installing.isDone();
    downloader.disabled = !savedIds().length;
  }

  for (const source of [persistence, installing]) source.addEventListener("change", render, { signal });
  dialog.addEventListener("close", showNewGames);
  render();
  fill(
    body,
    safety,
    installButton(signal),
    byMenu,
    h("p", {}, t("backup.about")),
    downloader,
    button(t("backup.load"), () => input.click(), { icon: "file" }),
    input,
    outcome,
  );
}
