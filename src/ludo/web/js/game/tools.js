// The row of tools under the game. Each loads what it opens on first use.

import { fill, h } from "../dom.js";
import { isClosed, takesPart } from "../players.js";
import { rulesName } from "../rules/name.js";
import { changeSettings, settings } from "../settings.js";
import { button, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { announce, toast } from "../ui/notices.js";
import { t, withWording } from "../wording.js";
import { MoveList } from "./move-list.js";

/** @import { Session } from "./session.js" */

/**
 * @param {import("../ui/icons.js").IconName} name
 * @param {string} label
 * @param {string} key
 * @param {() => unknown} action
 */
function tool(name, label, key, action) {
  const node = button(label, action, { icon: name, kind: "quiet tool", "aria-keyshortcuts": key });
  node.append(h("kbd", { "aria-hidden": "true" }, key));
  return node;
}

/** @param {string} title */
const sheet = async (title, kind = "") => (await import("../ui/dialog.js")).openDialog(title, kind).body;

/**
 * @param {Session} session
 * @param {Landmarks} landmarks
 */
async function showMoves({ view, id }, landmarks) {
  const list = new MoveList(landmarks, Infinity);
  list.show(view);
  const download = async () => (await import("../ui/download.js")).downloadRecord(id);
  fill(
    await sheet(t("table.move_list")),
    button(t("table.download"), download, { icon: "download" }),
    list.node,
  );
}

/** @param {Session} session */
async function showDice({ view }) {
  const { showDicePanel } = await withWording(import("../dice/panel.js"), "dice");
  await showDicePanel(await sheet(t("table.dice")), view);
}

/** @param {Session} session */
export async function showRules({ view }) {
  const { rulebook } = await withWording(import("../rules/rulebook.js"), "rules");
  const pages = await rulebook(view.room);
  fill(await sheet(rulesName(view.room.rules), "wide"), pages);
}

/**
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {() => unknown} toggleHint
 */
export function createTools(session, catalog, toggleHint) {
  const undo = tool("undo", t("table.undo"), "U", async () => {
    if (await session.undo()) announce(t("table.undone"));
    else toast(t("table.not_undone"));
  });
  const hint = tool("bulb", t("table.hint"), "H", toggleHint);
  const react = tool("smile", t("table.react"), "E", async () =>
    (await withWording(import("../room/reactions.js"), "room")).showReactions(session, catalog, react),
  );
  const people = tool("people", t("table.room"), "O", async () =>
    (await withWording(import("../room/room-dialog.js"), "room")).showRoom(session, catalog),
  );
  const device = tool("screen", t("table.device"), "O", async () =>
    (await withWording(import("../room/moving.js"), "room")).showMoving(session),
  );
  session.watch(() => {
    const { room, you, can_undo, board } = session.view;
    const playing = you.colors.length > 0;
    undo.hidden = room.is_room || !playing;
    undo.disabled = !can_undo || isClosed(room);
    hint.hidden = !room.coach || !playing;
    hint.disabled = !session.canAct || board.phase !== "move";
    react.hidden = !room.is_room || !playing;
    people.hidden = !room.is_room;
    device.hidden = room.is_room || !takesPart(you);
  });
  return h(
    "div",
    { class: "tools" },
    [undo, hint, react],
    tool("list", t("table.moves"), "L", () => showMoves(session, catalog.geometry.landmarks)),
    tool("die", t("table.dice"), "D", () => showDice(session)),
    tool("book", t("common.rules"), "B", () => showRules(session)),
    [people, device],
  );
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
