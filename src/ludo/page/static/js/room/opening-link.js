// Opening a link that carries a seat. The browser asks first, and keeps the seats that it holds.

import { BRIEF_MS, getCatalog, hasCode, request } from "../api.js";
import { h, loadStyles } from "../dom.js";
import { allOf } from "../format.js";
import { colorInSentence, seatNames, takesPart } from "../players.js";
import { adoptToken, randomHex, savedGame, saveGame } from "../saved.js";
import { recall } from "../storage.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { explain, toast } from "../ui/notices.js";
import { t, withWording } from "../wording.js";
import { nameField } from "./name-field.js";

/**
 * @param {string} title
 * @param {import("../dom.js").Child[]} question
 * @param {string} yes
 * @param {string} [no]
 * @returns {Promise<boolean>}
 */
function ask(title, question, yes, no) {
  const { dialog, body } = openDialog(title, "opening-link");
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close("yes");
  };
  const buttons = [h("button", { class: "button primary" }, yes), no && button(no, () => dialog.close())];
  body.append(h("form", { class: "stack join", onsubmit }, question, buttons));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/**
 * A link works once, so the request is stored until it is answered, and can be sent again.
 * @param {string} id
 * @param {import("../saved.js").Claiming} claiming
 */
async function claim(id, claiming) {
  saveGame(id, { claiming });
  const { key, ...json } = claiming;
  try {
    const asked = { json, key, token: savedGame(id).token, timeout: BRIEF_MS };
    adoptToken(id, (await request(`internal/games/${id}/claim`, asked)).token);
  } catch (error) {
    if (hasCode(error, "forbidden", "conflict", "bad_request")) saveGame(id, { claiming: null });
    throw error;
  }
  saveGame(id, { claiming: null });
}

/**
 * @param {View} view
 * @param {string} link
 * @param {AbortSignal} signal
 */
async function offerAndClaim({ id, room, you }, link, signal) {
  /** @type {[Offer, Catalog]} */
  const [offer, catalog] = await Promise.all([
    request(`internal/games/${id}/offer`, { json: { link }, timeout: BRIEF_MS }),
    getCatalog(),
  ]);
  const [invited, isSeated] = [offer.invited_to, takesPart(you)];
  const further = offer.colors.filter((color) => !you.colors.includes(color));
  const givesRights = offer.host && !you.host;
  const givesSeat = further.length > 0 || invited !== null;
  if (!givesSeat && !givesRights && (offer.host || offer.colors.length)) return toast(t("room.opening.held"));

  const name = nameField(catalog, isSeated ? "" : recall("name"));
  const names = allOf(further.map((color) => seatNames(room.seats)[color]));
  const question = [
    invited && h("p", {}, t("room.opening.invited", { color: colorInSentence(invited) })),
    further.length > 0 && h("p", {}, t("room.opening.seats", { count: further.length, names })),
    givesRights && room.is_room && h("p", {}, t("room.opening.rights")),
    !givesSeat && !givesRights && h("p", {}, t("room.opening.no_seat")),
    isSeated && h("p", {}, t("room.opening.as_well")),
    invited && h("label", {}, isSeated ? t("room.their_name") : t("room.your_name"), name),
  ];
  const no = isSeated ? t("common.cancel") : t("room.opening.watch");
  if (!(await ask(t("room.opening.title"), question, t("room.opening.accept"), no))) return;
  await claim(id, { link, key: randomHex(), name: invited && name.value });
  if (!offer.opens_club || !room.club) return;
  const club = await withWording(import("../club/links.js"), "club");
  await club.openLink(room.club.id, link, signal);
}

/**
 * A refused link still opens the game. One that gets no answer fails, so that it can be tried again.
 * @param {View} view of the latest game, as this browser sees it without the link
 * @param {string} link the link's token
 * @param {AbortSignal} signal
 */
export async function openLink(view, link, signal) {
  const { token, claiming } = savedGame(view.id);
  if (link === token) return;
  await loadStyles("room/room");
  try {
    await (claiming?.link === link ? claim(view.id, claiming) : offerAndClaim(view, link, signal));
  } catch (error) {
    if (!hasCode(error, "forbidden", "conflict", "bad_request")) throw error;
    // Most likely it is the link by which this browser came, opened again from a chat.
    if (takesPart(view.you)) return toast(explain(error));
    const advice = view.room.is_room && h("p", {}, t("room.opening.way_back"));
    await ask(t("room.opening.refused"), [h("p", {}, explain(error)), advice], t("room.opening.go_on"));
  }
}
