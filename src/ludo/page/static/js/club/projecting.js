// An organiser's control of the projector: what it shows, and the link that opens it and nothing else.

import { fill, h } from "../dom.js";
import { invitation } from "../room/invitation.js";
import { button, segmented } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { explain, toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { linkButton, openSheet } from "./parts.js";

/** @import { ClubFeed } from "./feed.js" */
/** @typedef {ClubView["projected"]} Projected */

/**
 * @param {(chosen: Projected) => unknown} onChange
 * @returns {[node: HTMLElement, show: (chosen: Projected) => void]}
 */
export function projectedChoice(onChange, kind = "") {
  /** @type {[Projected, string][]} */
  const options = [
    ["tournament", t("evening.title")],
    ["points", t("evening.points")],
    ["ratings", t("club.rating")],
  ];
  const node = segmented(t("evening.projector.shows"), options, "", onChange, kind);
  const show = (/** @type {Projected} */ chosen) => {
    for (const input of node.querySelectorAll("input")) input.checked = input.value === chosen;
  };
  return [node, show];
}

/** @param {ClubFeed} feed */
async function withdraw(feed) {
  const title = t("evening.projector.withdraw");
  if (await confirmed({ title, warning: t("evening.projector.withdraw_warning"), action: title }))
    await feed.send("projector", { method: "DELETE" });
}

/** @param {ClubFeed} feed */
function showProjecting(feed) {
  const { dialog, body, signal } = openSheet(t("evening.projector.title"));
  const [choice, showChoice] = projectedChoice((projected) =>
    feed.send("settings", { json: { projected } }).catch((error) => {
      showChoice(feed.view.projected);
      toast(explain(error));
    }),
  );
  const link = h("div", { class: "stack" });
  /** @type {string | null | undefined} */
  let shown;
  feed.watch(() => {
    const { you, projected } = feed.view;
    if (!you.is_organiser) return dialog.close();
    showChoice(projected);
    if (shown === you.projector) return;
    shown = you.projector;
    fill(
      link,
      shown
        ? [
            invitation(`${feed.id}/wall/${shown}`, "club"),
            button(t("evening.projector.withdraw"), () => withdraw(feed), { kind: "quiet danger" }),
          ]
        : button(t("evening.projector.make"), () => feed.send("projector"), { "data-key": "make" }),
    );
  }, signal);
  fill(
    body,
    choice,
    linkButton(feed.address("projector"), t("evening.projector.here"), "screen"),
    h("p", {}, t("evening.projector.link_help")),
    link,
  );
}

/** @param {ClubFeed} feed */
export const projectorButton = (feed, kind = "") =>
  button(t("evening.projector.title"), () => showProjecting(feed), {
    icon: "screen",
    kind,
    "data-key": "projector",
  });
