// A club's seasons: starting one, the list of past ones, and a past one's page.

import { fill, h } from "../dom.js";
import { button, nameInput } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { t } from "../wording.js";
import { pastEvenings } from "./evening/cards.js";
import { runningEvening } from "./evening/state.js";
import { form, labelled } from "./forms.js";
import { askForName } from "./member-actions.js";
import { card, csvButton, live, nameTag, openSheet, showUnderClub, unless } from "./parts.js";
import { standingsCard } from "./standings.js";
import { facts, seasonDays, seasonName } from "./words.js";

/** @import { ClubFeed } from "./feed.js" */

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 */
function showStarting(feed, catalog) {
  const { dialog, body } = openSheet(t("club.season.start"));
  const after = feed.view.seasons.length;
  const name = nameInput(catalog, { placeholder: t("club.season.numbered", { number: after + 1 }) });
  async function start() {
    await feed.send("seasons", { json: { after, name: name.value } });
    dialog.close();
    location.hash = feed.address();
  }
  fill(
    body,
    h("p", {}, t("club.season.help")),
    form([labelled(t("club.rename.name"), name)], t("club.season.start"), start),
  );
}

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 * @param {number} number
 */
function renameButton(feed, catalog, number) {
  const rename = () =>
    askForName(catalog, t("club.season.rename"), seasonName(feed.view.seasons[number - 1]), (name) =>
      feed.send(`seasons/${number}/name`, { json: { name } }),
    );
  return button(t("club.season.rename"), rename, { kind: "quiet", "data-key": `rename-season-${number}` });
}

/**
 * @param {ClubFeed} feed
 * @param {number} number
 */
async function takeBack(feed, number) {
  const [title, name] = [t("club.season.take_back"), seasonName(feed.view.seasons[number - 2])];
  if (await confirmed({ title, warning: t("club.season.take_back_warning", { name }), action: title }))
    await feed.send(`seasons/${number}`, { method: "DELETE" });
}

/**
 * For an organiser.
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 */
export const seasonCard = (feed, catalog) =>
  live(feed, card("season"), (club) => {
    const number = club.seasons.length;
    const season = club.seasons[number - 1];
    return [
      h("div", {}, h("h2", {}, nameTag(seasonName(season))), h("small", {}, seasonDays(season))),
      runningEvening(club)
        ? h("small", {}, t("club.season.after_evening"))
        : button(t("club.season.start"), () => showStarting(feed, catalog), { "data-key": "new-season" }),
      renameButton(feed, catalog, number),
      number > 1 &&
        button(t("club.season.take_back"), () => takeBack(feed, number), {
          kind: "quiet danger",
          "data-key": "take-back",
        }),
    ];
  });

/** @param {ClubFeed} feed */
export const pastSeasons = (feed) =>
  live(feed, card("past-seasons"), ({ seasons }) => {
    const rows = seasons.slice(0, -1).map((season) => {
      const words = h("span", {}, nameTag(seasonName(season)), h("small", {}, seasonDays(season)));
      const href = feed.address("season", season.number);
      return h("li", {}, h("a", { class: "member", href, "data-key": href }, words, icon("back")));
    });
    return (
      rows.length > 0 && [
        h("h2", {}, t("club.season.past")),
        h("ul", { class: "club-list plain-list" }, rows.reverse()),
      ]
    );
  });

/** @type {import("./screen.js").ClubScreen} */
export async function show(root, feed, catalog, detail) {
  const number = Number(detail);
  const missing = (/** @type {ClubView} */ { seasons }) =>
    seasons[number - 1] === undefined && t("club.season.missing");
  if (missing(feed.view))
    return showUnderClub(
      root,
      feed,
      "",
      h("h1", {}, t("common.cannot_open")),
      unless(feed, missing, h("div")),
    );
  /** @type {() => ClubSeason} */
  const season = await feed.follow(`seasons/${number}`, () => !missing(feed.view));
  const head = live(feed, h("div", { class: "club-head" }), () => [
    h("h1", {}, h("bdi", {}, seasonName(season()))),
    h("p", {}, facts([seasonDays(season()), t("club.counted", { count: season().counted_games })])),
  ]);
  const foot = live(feed, h("div", { class: "row club-foot" }), ({ you }) => [
    csvButton(feed, t("club.csv"), `seasons/${number}/standings.csv`, `standings-season-${number}.csv`),
    you.is_organiser && renameButton(feed, catalog, number),
  ]);
  const page = h("div", { class: "stack" }, standingsCard(feed, season), pastEvenings(feed, number), foot);
  showUnderClub(root, feed, "", head, unless(feed, missing, page));
}
