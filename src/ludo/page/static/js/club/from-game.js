// Creating a club from a game and its rematches.

import { getCatalog, hasCode, request } from "../api.js";
import { h } from "../dom.js";
import { withCreateKey } from "../home/draft.js";
import { colorInSentence, colorName, colorsOf } from "../players.js";
import { recall, remember } from "../storage.js";
import { nameInput, select } from "../ui/controls.js";
import { emblem } from "../ui/icons.js";
import { t } from "../wording.js";
import { form, labelled } from "./forms.js";
import { saveClub } from "./saved.js";
import { loadSheetStyles, openSheet } from "./parts.js";

/** @import { Session } from "../game/session.js" */

/**
 * The request is stored until it is answered, since only the response has the organiser's token.
 * @param {Session} session
 * @param {KeepClubBody} json
 */
async function send({ id, token }, json) {
  remember(`keeping.${id}`, json);
  try {
    /** @type {ClubCreated | undefined} */
    const club = await withCreateKey((createKey) =>
      request(`internal/clubs/keep/${id}`, { json, token, createKey }),
    );
    if (club) saveClub(club.id, { token: club.token, name: json.name });
    remember(`keeping.${id}`, null);
    return club;
  } catch (error) {
    if (!hasCode(error, "offline")) remember(`keeping.${id}`, null);
    throw error;
  }
}

/** Retry a request to create a club that got no response. @param {Session} session */
export async function retryClubFromGame(session) {
  const pending = recall(`keeping.${session.id}`);
  if (pending) await send(session, pending).catch(() => {});
}

/** @param {Session} session */
export async function showClubFromGame(session) {
  const [catalog] = await Promise.all([getCatalog(), loadSheetStyles()]);
  if (session.signal.aborted) return;
  const { room, you } = session.view;
  const { dialog, body, signal } = openSheet(t("club.keep.title"));
  const name = nameInput(catalog, { required: true });
  const people = colorsOf(room.seats)
    .filter((color) => room.seats[color]?.kind === "human")
    .map((color) => ({
      color,
      field: nameInput(catalog, { required: true, value: room.seats[color]?.name }),
    }));
  /** @type {Color | undefined} */
  let me = you.colors[0];
  let isSending = false;

  async function keep() {
    const names = Object.fromEntries(people.map(({ color, field }) => [color, field.value]));
    isSending = true;
    const club = await send(session, { name: name.value, me, names });
    if (club && !session.signal.aborted) location.hash = `#/club/${club.id}`;
  }

  /** @type {[string, string][]} */
  const own = you.colors.map((color) => [color, colorName(color)]);
  const fields = [
    labelled(t("club.name"), name),
    people.map(({ color, field }) =>
      labelled([emblem(color), t("club.keep.name_for", { color: colorInSentence(color) })], field),
    ),
    own.length > 1 &&
      labelled(
        t("club.keep.me"),
        select(own, own[0][0], (color) => (me = /** @type {Color} */ (color))),
      ),
  ];
  body.append(
    h("p", {}, t("club.keep.help", { count: room.score.games })),
    form(fields, t("club.new.create"), keep),
  );
  // Another player was quicker, and the results now lead to their club.
  session.watch(() => session.view.room.club?.id !== room.club?.id && !isSending && dialog.close(), signal);
}
