// The coach's panels at the table: the hint, and the bar of winning chances. Each loads when first wanted.

import { isOnDevice } from "../api.js";
import { h } from "../dom.js";
import { settings } from "../settings.js";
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
  /** @type {((isWanted: boolean) => void) | undefined} */
  let showBar;
  /** @type {(() => Promise<void>) | undefined} */
  let toggle;

  async function toggleHint() {
    toggle ??= (await withWording(import("../coach/hint-panel.js"), "coach")).hintPanel(session, board, hint);
    await toggle();
  }

  const wantsBar = () => settings.chances && session.view.room.coach && !session.signal.aborted;

  const updateBar = guarded(async () => {
    if (wantsBar())
      showBar ??= (await withWording(import("../coach/chances-panel.js"), "coach")).chancesPanel(
        session,
        chances,
      );
    showBar?.(wantsBar());
  });

  if (isOnDevice)
    import("../device/studying.js").then(
      ({ studyWhileIdle }) => studyWhileIdle(session),
      () => {}, // The review is only slower without it.
    );
  session.watch(updateBar);
  addEventListener("settingschange", updateBar, { signal: session.signal });
  session.signal.addEventListener("abort", updateBar);
  return { chances, hint, toggleHint };
}
