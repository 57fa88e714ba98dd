// The live bar of everyone's chances of winning.

import { fill, h, loadStyles } from "../dom.js";
import { series } from "../format.js";
import { colorName, colorsOf } from "../players.js";
import { wait } from "../settings.js";
import { emblem } from "../ui/icons.js";
import { t } from "../wording.js";
import { ask } from "./requests.js";
import { chanceFigure, chancesTitle } from "./figures.js";

/** At instant speed positions come far faster than the bar could be read. */
const UPDATE_PAUSE_MS = 300;
/** Old figures fade for this long before they go, so that the bar does not blink at every move. */
const FADE_MS = 400;
const RETRY_PAUSE_MS = 5000;

/** @param {Color} color */
const createShare = (color) => ({
  color,
  band: h("i", { "data-color": color }),
  figure: h("b", {}, t("coach.unknown")),
});

/** @param {Chances} answer */
function spokenChances({ chances, approximate }) {
  const shares = series(
    colorsOf(chances).map((color) =>
      t("coach.bar.share", { color: colorName(color), chance: chanceFigure(chances[color] ?? 0) }),
    ),
  );
  return approximate ? t("coach.bar.spoken_rough", { shares }) : t("coach.bar.spoken", { shares });
}

/**
 * @param {HTMLElement} container
 * @param {{gameId: string, token: string | null}} game
 */
export function createChancesBar(container, { gameId, token }) {
  const [label, figures, bands] = [
    h("small", {}, t("coach.bar.waiting")),
    h("span"),
    h("div", { class: "bands" }),
  ];
  const node = h(
    "div",
    { class: "chances", role: "img", "aria-label": t("coach.bar.waiting") },
    label,
    figures,
    bands,
  );
  /** @type {ReturnType<typeof createShare>[]} */
  let shares = [];
  /** The position on the board, which may be behind the server's. @type {string | null} */
  let wanted = null;
  /** @type {string | null} */
  let shown = null;
  /** @type {number | undefined} */
  let fading;
  /** How many have resigned, which changes the chances but not the position. */
  let resigned = 0;
  let asking = false;
  let destroyed = false;

  /** Without its styles the bar stays away, and the next position asks for them again. */
  function attach() {
    if (!node.isConnected)
      loadStyles("coach/coach")?.then(
        () => destroyed || fill(container, node),
        () => {},
      );
  }
  attach();

  /**
   * @param {Chances | null} answer
   * @param {string} excuse for having none
   */
  function show(answer, excuse = "") {
    clearTimeout(fading);
    for (const { color, band, figure } of shares) {
      const chance = answer?.chances[color] ?? 0;
      band.style.flexGrow = String(100 * chance);
      figure.textContent = answer ? chanceFigure(chance) : t("coach.unknown");
    }
    label.textContent = answer ? chancesTitle(answer.approximate) : excuse;
    node.title = answer?.approximate ? t("coach.approximate") : "";
    node.setAttribute("aria-label", answer ? spokenChances(answer) : excuse);
    node.classList.remove("outdated");
  }

  function outdate() {
    shown = null;
    node.classList.add("outdated");
    node.setAttribute("aria-label", t("coach.bar.updating"));
    fading = setTimeout(() => show(null, t("coach.bar.updating")), FADE_MS);
  }

  async function catchUp() {
    asking = true;
    while (!destroyed && wanted && wanted !== shown) {
      const [position, asked] = [wanted, resigned];
      const path = `games/${gameId}/chances?${new URLSearchParams({ position })}`;
      const answer = await ask(path, { token }).catch(() => null);
      if (!answer) show(null, t("coach.bar.failed"));
      else if (position === wanted && asked === resigned) {
        show(answer);
        shown = position;
      }
      await wait(answer ? UPDATE_PAUSE_MS : RETRY_PAUSE_MS);
    }
    asking = false;
  }

  return {
    /** @param {View} view */
    update({ board }) {
      if (!shares.length) {
        shares = colorsOf(board.pawns).map(createShare);
        for (const { color, band, figure } of shares) {
          bands.append(band);
          figures.append(emblem(color), figure);
        }
      }
      attach();
      wanted = board.position;
      if (shown && (shown !== wanted || resigned !== board.resigned.length)) outdate();
      resigned = board.resigned.length;
      if (!asking) catchUp();
    },
    destroy() {
      destroyed = true;
      node.remove();
    },
  };
}
