// Creating an empty club.

import { checkMayCreate, request } from "../api.js";
import { fill, h } from "../dom.js";
import { withCreateKey } from "../home/draft.js";
import { nameField } from "../room/name-field.js";
import { recall } from "../storage.js";
import { nameInput } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { explain, toast } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { t } from "../wording.js";
import { crest } from "./crest.js";
import { form, labelled } from "./forms.js";
import { importCard } from "./importing.js";
import { join } from "./joining.js";
import { saveClub } from "./saved.js";
import { card } from "./parts.js";

/**
 * @param {HTMLElement} root
 * @param {Catalog} catalog
 * @param {AbortSignal} signal
 */
export async function showNewClub(root, catalog, signal) {
  await checkMayCreate();
  const name = nameInput(catalog, { required: true });
  const own = nameField(catalog, recall("name"));

  async function create() {
    /** @type {ClubCreated | undefined} */
    const club = await withCreateKey((createKey) =>
      request("clubs", { json: { name: name.value }, createKey }),
    );
    if (!club) return;
    saveClub(club.id, { token: club.token, name: name.value });
    // The club exists even if this fails, and its page retries.
    if (own.value.trim()) await join(club.id, own.value).catch((error) => toast(explain(error)));
    if (!signal.aborted) location.replace(`#/club/${club.id}`);
  }

  const fields = [
    labelled(t("club.name"), name),
    h("div", {}, labelled(t("room.your_name"), own), h("small", {}, t("club.new.only_organise"))),
  ];
  const offers = h(
    "ul",
    { class: "club-offers plain-list" },
    h("li", {}, icon("chart"), t("club.new.standings")),
    h("li", {}, icon("trophy"), t("club.new.evenings")),
    h("li", {}, icon("people"), t("club.new.no_accounts")),
  );
  const head = crest(h("h1", {}, t("club.new.title")), h("p", {}, t("club.new.pitch")));
  const making = card("", form(fields, t("club.new.create"), create, "primary large"));
  fill(root, topBar(), h("div", { class: "page club" }, head, making, offers, importCard(signal)));
}
