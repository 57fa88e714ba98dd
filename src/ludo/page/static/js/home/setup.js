// The choice of a game. Play works with nothing chosen, and the seats and the house rules open on demand.

import { pawnSprite } from "../board/sprites.js";
import { h, loadStyles, refill } from "../dom.js";
import { allOf } from "../format.js";
import { botName } from "../players.js";
import { withdrawOffer } from "../practice/offer.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";
import {
  boardNameOf,
  botOf,
  colorsAt,
  createGame,
  isBotSeat,
  loadDraft,
  modeOf,
  presetOf,
  rulesOf,
  saveDraft,
  seated,
  setGame,
  switchesOf,
} from "./draft.js";
import { gameTiles } from "./game-tiles.js";
import { houseRulesButton } from "./rules-choice.js";

/** @import { Draft } from "./draft.js" */

/**
 * Why the game cannot be played as it is set up, if it cannot.
 * @param {Draft} draft
 * @param {Catalog} catalog
 */
export function problemOf(draft, catalog) {
  const count = seated(draft).length;
  if (switchesOf(draft, catalog).teams === "true" && count < colorsAt(draft).length)
    return boardNameOf(draft) === "six_arms" ? t("home.problem.teams_of_six") : t("home.problem.teams");
  return count < 2 ? t("home.problem.too_few") : "";
}

/** Who will play, and under that the bots' levels and whose die is thrown. @param {Draft} draft */
function company(draft) {
  const kinds = seated(draft).map((color) => draft.seats[color]);
  const [here, invited] = ["human", "open"].map((kind) => kinds.filter((each) => each === kind).length);
  const bots = kinds.filter(isBotSeat);
  const groups = [
    here === 1 && t("common.you"),
    here > 1 && t("home.company.here", { count: here }),
    invited > 0 && t("home.company.invited", { count: invited }),
    bots.length > 0 && t("home.company.bots", { count: bots.length }),
  ].filter((group) => group !== false);
  const levels = [...new Set(bots)];
  const details = [
    levels.length > 1 ? t("home.company.mixed") : levels.length && botName(botOf(levels[0])),
    draft.ownDice && !invited && t("home.company.own_dice"),
  ];
  return [
    h("b", {}, allOf(groups) || t("home.kinds.none")),
    " ",
    h("small", {}, details.filter(Boolean).join(" · ")),
  ];
}

/**
 * @param {Catalog} catalog
 * @param {HTMLElement} more a control that leads to the rest of the screen
 * @param {(name: string) => unknown} onBoard told which board is chosen, now and after each change
 */
export function createSetup(catalog, more, onBoard) {
  const draft = loadDraft(catalog);
  // Teams fills seats and some boards drop them. Each game starts from these, so browsing loses none.
  let arranged = structuredClone(draft);
  const problem = h("p", { class: "problem", role: "alert", tabindex: -1 });
  const play = guarded(() => {
    if (problem.textContent) return problem.focus();
    withdrawOffer();
    return createGame(draft, { rules: rulesOf(draft, catalog) });
  });
  const form = h("form", { class: "new-game", "aria-label": t("home.set_up") });
  form.addEventListener("submit", (event) => event.preventDefault());

  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    arranged = structuredClone(draft);
    choose(draft);
  }

  /** @param {Draft} game */
  function choose(game) {
    saveDraft(Object.assign(draft, game));
    render();
  }

  /** @param {string} preset */
  function draftFor(preset) {
    const game = structuredClone(preset === presetOf(draft) ? draft : arranged);
    if (preset !== presetOf(draft)) setGame(game, catalog, preset);
    return game;
  }

  const openSeats = guarded(async () => {
    const [{ showSeats }] = await Promise.all([import("./seats-sheet.js"), loadStyles("home/forms")]);
    return showSeats(draft, catalog, change);
  });

  function render() {
    const label = modeOf(draft) === "online" ? t("home.open_room") : t("home.play");
    const players = boardNameOf(draft) === "six_arms" ? `/${seated(draft)}` : "";
    const pawns = seated(draft).map((color) => pawnSprite(color));
    problem.textContent = problemOf(draft, catalog);
    onBoard(boardNameOf(draft));
    refill(
      form,
      gameTiles(Object.keys(catalog.presets).map(draftFor), catalog, presetOf(draft), choose),
      h(
        "button",
        { type: "button", class: "button company", "data-key": "seats", onclick: openSeats },
        h("span", { class: "company-pawns" }, pawns),
        h("span", { class: "company-words" }, company(draft)),
        " ",
        h("span", { class: "company-change" }, t("home.company.change")),
      ),
      problem,
      h("button", { type: "button", class: "button primary large play", onclick: play }, icon("play"), label),
      h(
        "div",
        { class: "row halves" },
        houseRulesButton(draft, catalog, change),
        h(
          "a",
          { class: "button", href: `#/rules/${encodeURIComponent(rulesOf(draft, catalog))}${players}` },
          icon("book"),
          t("home.how_to"),
        ),
        more,
      ),
    );
  }

  render();
  return form;
}
