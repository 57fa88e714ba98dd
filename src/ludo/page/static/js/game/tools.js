// The row of tools under the game, and the coach's panels. Each loads what it opens on first use.

import { isOnDevice } from "../api.js";
import { fill, h } from "../dom.js";
import { changeSettings, settings } from "../settings.js";
import { button, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { t, withWording } from "../wording.js";

/** @import { Session } from "./session.js" */

/**
 * @param {import("../ui/icons.js").IconName} name
 * @param {string} label
 * @param {string} key
 * @param {(event: MouseEvent) => unknown} action
 */
function tool(name, label, key, action) {
  const node = button(label, action, { icon: name, kind: "quiet tool", "aria-keyshortcuts": key });
  node.append(h("kbd", { "aria-hidden": "true" }, key));
  return node;
}

const sheets = () => import("./sheets.js");

/**
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {Landmarks} landmarks
 * @param {() => unknown} toggleHint
 */
export function createTools(session, catalog, landmarks, toggleHint) {
  const undo = tool("undo", t("table.undo"), "U", async (press) =>
    (await import("./undo.js")).jump(session, "undo", press),
  );
  const redo = tool("redo", t("table.redo"), "Y", async (press) =>
    (await import("./undo.js")).jump(session, "redo", press),
  );
  const hint = tool("bulb", t("table.hint"), "H", toggleHint);
  const react = tool("smile", t("table.react"), "E", async () =>
    (await withWording(import("../room/reactions.js"), "room")).showReactions(session, catalog, react),
  );
  const people = tool("people", t("table.room"), "O", async () =>
    (await withWording(import("../room/room-dialog.js"), "room")).showRoom(session, catalog),
  );
  const menu = tool("menu", t("table.menu"), "G", async () =>
    (await withWording(import("./menu.js"), "menu")).showMenu(session),
  );
  session.watch(() => {
    const { room, you, board } = session.view;
    const playing = you.colors.length > 0;
    undo.hidden = redo.hidden = room.is_room || !playing;
    undo.disabled = !session.jumps.can_undo;
    redo.disabled = !session.jumps.can_redo;
    hint.hidden = !room.coach || !playing;
    hint.disabled = !session.canAct || board.phase !== "move";
    react.hidden = !room.is_room || !playing;
    people.hidden = !room.is_room;
  });
  return h(
    "div",
    { class: "tools" },
    [undo, redo, hint, react],
    tool("list", t("table.moves"), "L", async () => (await sheets()).showMoves(session, landmarks)),
    tool("die", t("table.dice"), "D", async () => (await sheets()).showDice(session)),
    tool("book", t("common.rules"), "B", async () => (await sheets()).showRules(session)),
    [people, menu],
  );
}

/** A tournament's game leads back to the tournament. @param {GameClub} club */
export const addressOf = ({ id, evening }) => (evening ? `#/club/${id}/evening/${evening}` : `#/club/${id}`);

/** It shows only in a club's game. @param {Session} session */
export function clubLink(session, signal = session.signal) {
  const node = h("a", { class: "icon-button" }, icon("trophy"));
  session.watch(() => {
    const { club } = session.view.room;
    node.hidden = !club;
    if (!club) return;
    node.href = addressOf(club);
    node.title = club.round === null ? t("table.to_club") : t("table.to_evening");
    node.setAttribute("aria-label", node.title);
  }, signal);
  return node;
}

/** @param {AbortSignal} signal */
export function muteButton(signal) {
  const toggle = () => changeSettings({ sound: !settings.sound });
  const node = iconButton("sound", t("table.mute"), toggle, { "aria-keyshortcuts": "M" });
  const update = () => {
    node.setAttribute("aria-pressed", String(!settings.sound));
    fill(node, icon(settings.sound ? "sound" : "muted"));
  };
  addEventListener("settingschange", update, { signal });
  update();
  return node;
}

/**
 * The hint, and the bar of winning chances.
 * @param {Session} session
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
