// Presents each event, with animation, sound and text, at the player's speed.

import { comesHome } from "../board/steps.js";
import { h } from "../dom.js";
import { sentences } from "../format.js";
import { isMyTurn, namesIn, subjectsIn } from "../players.js";
import { pace, wait } from "../settings.js";
import { dieFace } from "../ui/die.js";
import { announce, toast } from "../ui/notices.js";
import { fillSentence } from "../ui/sentence.js";
import { t } from "../wording.js";
import { highestFirst, rollEntry } from "./history.js";
import { entrySentence, heldSentence, moveNotes, obstacleLabels, spokenMove } from "./narration.js";
import { play } from "./sound.js";
import { choiceNotes, openingSummary } from "./status.js";

// Milliseconds at normal speed. Another player's roll stays on their plate, and a reason in its bubble,
// so neither need hold up the game for long.
const OWN_TUMBLE_MS = 300;
const TUMBLE_MS = 165;
const READ_DIE_MS = 120;
const READ_REASON_MS = 360;
const READ_OWN_REASON_MS = 750;
const AFTER_MOVE_MS = 30;
const OPENING_THROW_MS = 300;
const OPENING_RESULT_MS = 1000;

/** In a room, a page this many events behind, for each die of a throw, hurries: others are waiting. */
const FAR_BEHIND = 14;
const HURRY = 0.3;

/**
 * @param {import("./session.js").Session} session
 * @param {import("../board/board.js").BoardView} board
 * @param {import("./turn-card.js").TurnCard} card
 * @param {HTMLElement} stage
 */
export function createPresenter(session, board, card, stage) {
  const { is_room, switches } = session.view.room;
  const hurry = () => (is_room && session.backlog > FAR_BEHIND * Number(switches.dice) ? HURRY : 1);
  const speed = () => (session.signal.aborted ? 0 : pace() * hurry());
  const subject = (/** @type {Color} */ color) => subjectsIn(session.view)[color];
  /** @type {Promise<(color: Color, move: Move) => void> | undefined} */
  let reactions;

  /**
   * @param {Color} color
   * @param {Move} move
   */
  async function react(color, move) {
    if (!move.captures.length && !comesHome(move, board.landmarks)) return;
    reactions ??= import("./bot-reactions.js").then(
      ({ botReactions }) => botReactions(session, board),
      () => () => {}, // The game goes on as well without them.
    );
    (await reactions)(color, move);
  }

  /** @param {StartedEvent} event */
  async function opening({ opening: throws, turn }) {
    const rounds = h("div", { class: "opening-rounds" });
    const verdict = h("b", {}, t("table.highest_begins"));
    const panel = h(
      "div",
      { class: "opening", "aria-hidden": "true" },
      h("small", {}, t("table.opening")),
      rounds,
      verdict,
    );
    stage.append(panel);
    /** @type {Set<Color>} */
    const inRound = new Set();
    for (const { color, die } of throws) {
      if (inRound.has(color)) {
        inRound.clear();
        verdict.textContent = t("table.tie");
        await wait(2 * OPENING_THROW_MS * speed());
      }
      if (!inRound.size) rounds.append(h("div"));
      inRound.add(color);
      rounds.lastElementChild?.append(h("span", {}, dieFace(die, color), h("bdi", {}, subject(color).name)));
      if (speed()) play("roll");
      await wait(OPENING_THROW_MS * speed());
    }
    if (session.signal.aborted) return;
    fillSentence(verdict, t("table.begins", { player: subject(turn) }), namesIn(session.view));
    announce(sentences([openingSummary(throws, namesIn(session.view)), verdict.textContent]));
    await wait(OPENING_RESULT_MS * speed());
    panel.remove();
  }

  /** Long enough to read why something did not happen. */
  const readReason = () => wait((isMyTurn(session.view) ? READ_OWN_REASON_MS : READ_REASON_MS) * speed());

  /**
   * @param {Color} color
   * @param {Obstacle[]} obstacles
   * @param {string} told
   */
  function loseDice(color, obstacles, told) {
    const [obstacle] = obstacleLabels(obstacles, namesIn(session.view));
    if (session.view.board.hand) card.dice.lose();
    card.say(t("table.lost_move", { player: subject(color), obstacle }), told);
    board.plates.say(color, obstacle);
    return readReason();
  }

  /**
   * @param {RollEvent} event
   * @param {RollEvent} [firstHalf]
   */
  async function roll(event, firstHalf) {
    const { color, die, page } = event;
    const [entry, mine] = [rollEntry(event), isMyTurn(session.view)];
    const [held, thrown] = [session.view.board.hand?.held ?? [], firstHalf ? [firstHalf.die, die] : [die]];
    const dice = highestFirst([...held, ...thrown]);
    // The player is about to enter the other die.
    if (mine && entry.is_held && session.view.board.hand?.throws === 2) return;
    if (mine) card.say(t("table.rolling"), "");
    if (mine || speed()) play("roll");
    await card.dice.tumble(held, thrown, (mine ? OWN_TUMBLE_MS : TUMBLE_MS) * speed());
    board.plates.setRoll(color, dice);
    const told = entrySentence(subject(color), entry, board.landmarks, namesIn(session.view), dice);
    if (entry.obstacles.length) {
      announce(told);
      return loseDice(color, entry.obstacles, told);
    }
    announce(sentences([told, heldSentence(page.board, switches), choiceNotes(page.board)]));
    if (!mine) await wait(READ_DIE_MS * speed());
  }

  /** @param {MoveEvent} event */
  async function move({ color, page }) {
    if (!page.move) return;
    const { die, lost, spares_rival, opens_ramp, pawns_of: owner = color } = page.move;
    const [names, before] = [namesIn(session.view), session.view.board];
    if (isMyTurn(session.view)) card.say(t("table.moving"), "");
    if (die) card.showDice(before, [die]);
    announce(spokenMove(subject(color), page.move, board.landmarks, names));
    await board.animate(color, page.move, page.board, { speed: speed(), onBeat: play });
    const isPairedIn = (/** @type {Board} */ { blockades }) =>
      blockades.some((spot) => spot.color === owner && spot.step === page.move?.end);
    if (page.move.text === "pass") board.plates.say(color, t("table.passes"));
    else if (page.move.sent_back_by) board.plates.say(color, t("table.sent_back"));
    else if (opens_ramp) board.plates.say(owner, t("table.ramp_opens"), "");
    else if (spares_rival) board.plates.say(owner, t("table.no_capture"), "");
    else if (isPairedIn(page.board) && !isPairedIn(before)) {
      const pair = board.hasShields ? t("table.shield") : t("table.blockade");
      board.plates.say(owner, pair);
      announce(pair);
    }
    if (page.board.phase === "over") play("win");
    else if (speed() && !page.move.sent_back_by) react(color, page.move);
    if (lost) await loseDice(color, lost.obstacles, moveNotes(page.move, board.landmarks, names));
    else await (spares_rival ? readReason() : wait(AFTER_MOVE_MS * speed()));
  }

  /** @type {typeof session.present} */
  return async (event, firstHalf) => {
    card.update();
    if (event.type === "started") await opening(event);
    else if (event.type === "roll") await roll(event, firstHalf);
    else if (event.type === "move") await move(event);
    else if (event.type === "resigned") {
      board.plates.say(event.color, t("table.seat.resigned"), "");
      const news = t("table.resigned", { player: subject(event.color) });
      (event.page.board.phase === "over" ? announce : toast)(news);
    } else if (event.type === "timeout") {
      board.plates.say(event.color, t("table.out_of_time"), "");
      announce(t("table.timed_out", { player: subject(event.color) }));
    }
  };
}
