// Where the coach speaks at the table: the hint, and the bar of winning chances.

import { fill, h } from "../dom.js";
import { settings } from "../settings.js";
import { iconButton } from "../ui/controls.js";
import { guarded } from "../ui/notices.js";
import { t, withWording } from "../wording.js";

/**
 * @param {import("./session.js").Session} session
 * @param {import("../board/board.js").BoardView} board
 */
export function coachPanels(session, board) {
  const chances = h("div", { class: "chances-slot" });
  const hint = h("div", {
    class: "hint-slot",
    role: "group",
    "aria-label": t("table.hint"),
    tabindex: -1,
    hidden: true,
  });
  /** @type {{update: (view: View) => unknown, destroy: () => void} | null} */
  let bar = null;
  let hintSeq = -1;
  let barSeq = -1;

  function closeHint() {
    if (hint.hidden) return;
    const hadFocus = hint.contains(document.activeElement);
    hint.hidden = true;
    fill(hint);
    board.preview(session.view.board.turn ?? "red", null);
    if (hadFocus) hint.parentElement?.querySelector(/** @type {"button"} */ (".turn button"))?.focus();
  }

  async function toggleHint() {
    if (!hint.hidden) return closeHint();
    const { showHint } = await withWording(import("../coach/hint.js"), "coach");
    const { view, id, token, canAct } = session;
    const color = view.board.turn;
    if (!canAct || !color) return;
    const body = h("div");
    fill(hint, iconButton("close", t("common.close"), closeHint), body);
    hint.hidden = false;
    hint.focus();
    hintSeq = view.seq;
    await showHint(body, {
      gameId: id,
      token,
      view,
      landmarks: board.landmarks,
      onPreview: (/** @type {Move | null} */ move) => board.preview(color, move),
      onPlay: guarded((/** @type {Move} */ move) => session.play(move.text)),
    });
  }

  const wantsBar = () => settings.chances && session.view.room.coach && !session.signal.aborted;

  const updateBar = guarded(async () => {
    if (wantsBar() && !bar) {
      const { createChancesBar } = await withWording(import("../coach/chances.js"), "coach");
      bar = createChancesBar(chances, { gameId: session.id, token: session.token });
      barSeq = -1;
    }
    if (!wantsBar()) {
      bar?.destroy();
      bar = null;
    } else if (barSeq !== session.view.seq && session.view.room.status !== "waiting") {
      barSeq = session.view.seq;
      bar?.update(session.view);
    }
  });

  hint.addEventListener("keydown", (event) => event.key === "Escape" && closeHint());
  session.watch(() => {
    if (!session.canAct || session.view.seq !== hintSeq) closeHint();
    updateBar();
  });
  addEventListener("settingschange", updateBar, { signal: session.signal });
  session.signal.addEventListener("abort", updateBar);
  return { chances, hint, toggleHint };
}
