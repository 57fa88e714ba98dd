// Joining a club. The request is stored until it is answered, so that it can be retried.

import { hasCode, request } from "../api.js";
import { h } from "../dom.js";
import { nameField } from "../room/name-field.js";
import { randomHex } from "../saved.js";
import { recall, remember } from "../storage.js";
import { button } from "../ui/controls.js";
import { t } from "../wording.js";
import { bearerFor, getClub } from "./access.js";
import { belongs } from "./feed.js";
import { form, labelled } from "./forms.js";
import { askingCard, plainName, showNames, showOwnName } from "./returning.js";
import { saveClub, savedClub } from "./saved.js";
import { card, forgetButton, live } from "./parts.js";
import { lossSentence } from "./words.js";

/**
 * An organiser who does not play becomes that member, and keeps their token.
 * @param {string} id
 * @param {string} requestedName a name, used unless an earlier request still awaits its answer
 */
export async function join(id, requestedName) {
  const { key, name } = savedClub(id).joining ?? { key: randomHex(), name: requestedName };
  saveClub(id, { joining: { key, name } });
  try {
    /** @type {ClubJoined} */
    const { token } = await request(`internal/clubs/${id}/join`, {
      json: { name },
      token: bearerFor(id),
      key,
    });
    saveClub(id, { token, joining: null });
    remember("name", name);
  } catch (error) {
    if (!hasCode(error, "offline")) saveClub(id, { joining: null });
    throw error;
  }
}

/** After a refusal, the page asks for a name again. @param {string} id */
export async function retryJoin(id) {
  const { joining } = savedClub(id);
  if (!joining) return;
  // Reading the club first finds out whether the token or the invitation is to be sent.
  await getClub(id).catch(() => {});
  await join(id, joining.name).catch(() => {});
}

/**
 * The field is never taken out of the page, or a phone would put its keyboard away in mid-word.
 * @param {import("./feed.js").ClubFeed} feed
 * @param {Catalog} catalog
 * @param {(member: ClubMember) => unknown} onTaken called with the member who has a name that was refused
 */
export function joinForm(feed, catalog, onTaken = () => {}) {
  const name = nameField(catalog, recall("name"));
  name.required = true;
  async function send() {
    // Another tab may have joined just now.
    await feed.refresh();
    const typed = name.value;
    try {
      if (!feed.me) await join(feed.id, typed);
    } catch (error) {
      const namesake = feed.view.standings.find((each) => plainName(each.name) === plainName(typed));
      if (namesake && hasCode(error, "conflict")) onTaken(namesake);
      throw error;
    }
    await feed.refresh();
  }
  return form([labelled(t("room.your_name"), name)], t("club.join.action"), send);
}

/**
 * For whoever is neither a member nor an organiser.
 * @param {import("./feed.js").ClubFeed} feed
 * @param {Catalog} catalog
 */
export function joinCards(feed, catalog) {
  let takenName = "";
  const fields = joinForm(feed, catalog, ({ name }) => {
    takenName = name;
    feed.redraw();
  });
  fields.addEventListener("input", () => {
    takenName = "";
    feed.redraw();
  });
  const words = live(feed, h("div", { class: "stack tight" }), ({ is_open, you }) => [
    h("h2", {}, is_open ? t("club.join.title") : t("club.join.visiting")),
    you.loss && h("p", { class: "problem" }, lossSentence(you.loss)),
    !is_open && h("p", {}, t("club.join.closed")),
  ]);
  const wayBack = live(
    feed,
    h("div", { class: "stack tight" }),
    ({ standings, you }) =>
      (standings.length > 0 || !you.may_see) && [
        h("small", {}, takenName ? t("club.join.is_it_you", { name: takenName }) : t("club.join.already")),
        button(
          t("club.back.title"),
          () => (feed.view.you.may_see ? showNames(feed, catalog, takenName) : showOwnName(feed, catalog)),
          { "data-key": "back-in" },
        ),
      ],
  );
  const forget = forgetButton(feed.id);
  const node = card("club-join", words, fields, wayBack, forget);
  feed.watch(() => {
    const { you, is_open } = feed.view;
    forget.hidden = !feed.token;
    node.hidden = belongs(you) || you.asking !== null;
    fields.hidden = !is_open;
  });
  return [askingCard(feed), node];
}
