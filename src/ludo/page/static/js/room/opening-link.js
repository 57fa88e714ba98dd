// Opening a link that carries a seat. The browser asks before it takes on another, and keeps those that it holds.

import { BRIEF_MS, getCatalog, hasCode, request } from "../api.js";
import { h, loadStyles } from "../dom.js";
import { allOf } from "../format.js";
import { getView } from "../game/access.js";
import { colorInSentence, seatNames, takesPart } from "../players.js";
import { savedGame, savedIds, saveGame } from "../saved.js";
import { recall } from "../storage.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { nameField } from "./name-field.js";

/**
 * @param {string} id
 * @param {string} token
 * @returns {Promise<You>} nothing, for a token that the game does not know
 */
async function offerOf(id, token) {
  try {
    // A link mangled on its way may hold characters that no header can carry.
    return (await getView(id, encodeURIComponent(token))).you;
  } catch (error) {
    if (hasCode(error, "unauthorized")) return { colors: [], host: false };
    throw error;
  }
}

/**
 * @param {import("../dom.js").Child[]} question
 * @param {string} refusal the label of the cancel button
 * @returns {Promise<boolean>}
 */
function ask(question, refusal) {
  const { dialog, body } = openDialog(t("room.opening.title"));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close("yes");
  };
  const yes = h("button", { class: "button primary" }, t("room.opening.accept"));
  body.append(
    h(
      "form",
      { class: "stack join", onsubmit },
      question,
      yes,
      button(refusal, () => dialog.close()),
    ),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/**
 * @param {View} view as this browser sees the game without the link
 * @param {string} link the link's token
 */
export async function openLink({ id, room, you }, link) {
  const held = savedGame(id).token;
  const [offer, catalog] = await Promise.all([offerOf(id, link), getCatalog(), loadStyles("room/room")]);
  const invited = offer.invited_to;
  if (!takesPart(offer) && !invited) return toast(t("room.opening.void"));
  const further = offer.colors.filter((color) => !you.colors.includes(color));
  if (!further.length && !invited && (you.host || !offer.host)) {
    if (link !== held) toast(t("room.opening.held"));
    return;
  }

  const isSeated = takesPart(you);
  const name = nameField(catalog, isSeated ? "" : recall("name"));
  const names = allOf(further.map((color) => seatNames(room.seats)[color]));
  const question = [
    invited && h("p", {}, t("room.opening.invited", { color: colorInSentence(invited) })),
    further.length > 0 && h("p", {}, t("room.opening.seats", { count: further.length, names })),
    offer.host && !you.host && h("p", {}, t("room.opening.rights")),
    isSeated && h("p", {}, t("room.opening.as_well")),
    invited && h("label", {}, isSeated ? t("room.their_name") : t("room.your_name"), name),
  ];
  const refusal = isSeated ? t("common.cancel") : t("room.opening.watch");
  if ((isSeated || invited) && !(await ask(question, refusal))) return;

  const json = { link, name: invited && name.value };
  const asked = { json, token: isSeated ? held : link, timeout: BRIEF_MS };
  const { token } = await request(`internal/games/${id}/claim`, asked);
  // A new token for the seats of both holds wherever the old one did.
  const sharing = isSeated ? savedIds().filter((other) => savedGame(other).token === held) : [];
  for (const each of [...sharing.reverse(), id]) saveGame(each, { token, spare: held });
}
