// The board as a component: it shows a position, animates and previews moves, and takes a pick.

import { fill, h, svg } from "../dom.js";
import { recordedSeats } from "../players.js";
import { mayMove, pace, wait } from "../settings.js";
import { t } from "../wording.js";
import { aimAt, Layout, reachOf, shifted } from "./layout.js";
import { burst, drawBlockade, drawDie, drawPath, drawShutRamp, drawTarget, drawWarning } from "./marks.js";
import { Pawns } from "./pawns.js";
import { Plates } from "./plates.js";
import { spokenPosition } from "./spoken.js";
import { comesHome } from "./steps.js";
import { drawSurface } from "./surface.js";

/** @import { Aim } from "./layout.js" */
/** @import { Pawn } from "./pawns.js" */
/** @typedef {{color: Color, move: Move}} Played */
/** @typedef {"hop" | "jump" | "capture" | "finish"} Beat */
/**
 * @typedef {object} Offer
 * @property {Color} color whose pawns move
 * @property {Move[]} moves
 * @property {Aim[]} aims
 * @property {(move: Move | null) => void} onPoint
 * @property {(move: Move) => void} onPick
 * @property {(moves: Move[]) => void} onNarrow
 */

// Milliseconds at normal speed.
const HOP_MS = 75;
const ENTER_MS = 220;
const SENT_HOME_MS = 400;
const JUMP_MS = 520;
/** On a star or before a guard, so that the eye sees where the roll ended. */
const PAUSE_MS = 220;

/** @param {Move | null | undefined} move */
export const movesAPawn = (move) => Boolean(move) && move?.text !== "pass";

/**
 * Whose pawn a player's move is of.
 * @param {Color} color
 * @param {Move | null | undefined} move
 */
export const ownerOf = (color, move) => move?.pawns_of ?? color;

export class BoardView {
  /** The move whose path is being previewed. @type {Move | null} */
  previewed = null;
  #shutRamps = svg("g");
  #blockades = svg("g");
  #lastMove = svg("g");
  #targets = svg("g");
  #preview = svg("g");
  #warnings = svg("g");
  #landings = svg("g");
  /** @type {Offer | null} */
  #offer = null;
  /** @type {Pawn | null} */
  #picked = null;
  /** Incremented whenever the position is set, which cancels any running animation. */
  #showing = 0;
  #teams;
  #pawns;
  #homes;
  #effects;
  #inner;

  /**
   * @param {import("./plan.js").Plan} plan
   * @param {{rules?: RuleSet | Room | Replay, nearest?: Color | null, names?: ByColor<string>}} options
   */
  constructor(plan, { rules, nearest = null, names = {} } = {}) {
    const { geometry } = plan;
    this.landmarks = geometry.landmarks;
    this.hasShields = rules?.switches.blockades === "shield";
    this.#teams = rules?.switches.teams === "true";
    this.layout = new Layout(plan, nearest);
    this.#pawns = new Pawns(this.layout);
    this.plates = new Plates(this.layout);
    this.plates.setPlayers(names, rules && "steps" in rules ? recordedSeats(rules) : {});
    if (this.#teams) this.plates.showPartners(nearest);
    const surface = drawSurface(this.layout, rules?.safe_squares ?? []);
    this.#homes = surface.homes;
    const viewBox = `0 0 ${geometry.size} ${geometry.size}`;
    this.#effects = svg("svg", { class: "effects", viewBox }, this.#warnings, this.#landings);
    this.#inner = h(
      "div",
      { class: "board-inner", "aria-hidden": "true" },
      svg("svg", { viewBox }, surface.node, this.#shutRamps),
      svg("svg", { viewBox }, this.#lastMove, this.#blockades, this.#targets, this.#preview),
      this.#pawns.node,
      this.plates.node,
      this.#effects,
    );
    const point = (/** @type {PointerEvent} */ event) => this.#point(this.#aim(event));
    this.node = h(
      "div",
      {
        class: this.hasShields ? "board shields" : "board",
        "data-board": geometry.name,
        role: "img",
        "aria-label": t("common.board"),
        // The focus stays on the move that is pointed at.
        onmousedown: (event) => this.#offer && event.preventDefault(),
        onpointerdown: point,
        onpointermove: point,
        onpointerleave: () => this.#point(),
        onclick: (event) => this.#pick(event),
      },
      this.#inner,
    );
    this.node.style.setProperty("--cells", String(geometry.size));
    this.node.style.setProperty("--yard-cells", String(geometry.yard_size));
  }

  /**
   * Show a position at once.
   * @param {Pick<Board, "pawns" | "turn" | "blockades"> & Partial<Board>} board
   * @param {Played | null} last the move to leave marked
   */
  show(board, last = null) {
    this.#showing++;
    this.withdraw();
    this.#pawns.show(board.pawns);
    const turn = board.phase === "over" ? null : board.turn;
    const { shut = [] } = board;
    this.plates.setTurn(turn);
    for (const [color, home] of this.#homes) {
      home.classList.toggle("unused", !board.pawns[color]);
      home.classList.toggle("active", color === turn || color === board.pawns_of);
      home.classList.toggle("shut", shut.includes(color));
    }
    if (this.#shutRamps.dataset.colors !== String(shut)) {
      this.#shutRamps.dataset.colors = String(shut);
      fill(
        this.#shutRamps,
        shut.map((color) => drawShutRamp(this.layout, color)),
      );
    }
    const walls = board.blockades.map(({ color, step }) => {
      const at = this.layout.point(color, step);
      return drawBlockade(at, color, this.layout.slant(at));
    });
    fill(this.#blockades, walls);
    fill(
      this.#lastMove,
      last &&
        movesAPawn(last.move) &&
        drawPath(this.layout, ownerOf(last.color, last.move), last.move, "last-move"),
    );
    this.node.setAttribute("aria-label", spokenPosition(board.pawns, this.layout, this.#teams, shut));
  }

  /**
   * Hop a pawn along its move, send home what it captures, and show the position that it leaves.
   * @param {Color} color
   * @param {Move} move
   * @param {Board} after
   * @param {{speed?: number, onBeat?: (beat: Beat, count: number) => void}} options
   */
  async animate(color, move, after, { speed = pace(), onBeat = () => {} } = {}) {
    const showing = ++this.#showing;
    const owner = ownerOf(color, move);
    const candidates = movesAPawn(move) ? this.#pawns.on(owner, move.start) : [];
    const pawn = candidates.find((candidate) => candidate === this.#picked) ?? candidates.at(-1);
    this.withdraw();
    this.plates.unsay(color);
    if (pawn) {
      fill(this.#lastMove, drawPath(this.layout, owner, move, "last-move"));
      for (const duration of this.#actOut(pawn, move, speed, onBeat)) {
        await wait(duration);
        if (showing !== this.#showing) return;
      }
    }
    this.show(after, { color, move });
  }

  /**
   * Draw a move's path and mark what it would capture; null clears it.
   * @param {Color} color
   * @param {Move | null} move
   */
  preview(color, move) {
    this.previewed = move;
    const owner = ownerOf(color, move);
    const shown = movesAPawn(move) ? move : null;
    fill(this.#preview, shown && drawPath(this.layout, owner, shown, "preview"));
    const victims = shown ? this.#victimsOf(shown) : [];
    for (const pawn of this.#pawns.all) {
      pawn.node.classList.toggle("threatened", victims.includes(pawn));
      pawn.node.classList.toggle("pointed", pawn.color === owner && pawn.step === shown?.start);
    }
  }

  /**
   * Ring and number the pawns that can move, frame where they land, and take a press on or near either.
   * A press on a pawn that has a choice of dice offers its landings.
   * @param {Color} player
   * @param {Move[]} all
   * @param {Offer["onPoint"]} onPoint
   * @param {Offer["onPick"]} onPick
   * @param {Offer["onNarrow"]} onNarrow told of that pawn's moves, or of all once it is let go
   */
  offer(player, all, onPoint, onPick, onNarrow = () => {}) {
    this.withdraw();
    const moves = all.filter(movesAPawn);
    const color = ownerOf(player, moves[0]);
    const reach = (/** @type {Move} */ move) => this.layout.point(color, reachOf(move));
    const taken = moves.map(reach);
    const starts = [...new Set(moves.map((move) => move.start))];
    for (const start of starts) {
      const numbers = moves.flatMap((move, index) => (move.start === start ? [index + 1] : []));
      this.#pawns.mark(this.#pawns.on(color, start), numbers, taken);
    }
    fill(
      this.#warnings,
      moves
        .filter((move) => move.sent_back_by)
        .map(reach)
        .map(drawWarning),
    );
    this.#offer = { color, moves, aims: [], onPoint, onPick, onNarrow };
    this.#setAims(this.#offer, null);
    this.node.classList.add("choosing");
  }

  /**
   * @param {Offer} offer
   * @param {number | null} picked the step of the pawn whose landings are offered
   */
  #setAims(offer, picked) {
    const { color, moves } = offer;
    const from = (/** @type {number | null} */ step) => moves.filter((move) => move.start === step);
    const reach = (/** @type {Move} */ move) => this.layout.point(color, reachOf(move));
    const isOnlyPawn = moves.length > 1 && from(moves[0].start).length === moves.length;
    const choices = isOnlyPawn ? moves : from(picked);
    // Two dice that lead to one square stand side by side on it.
    const isShared = new Set(choices.map(reachOf)).size < choices.length;
    const landings = choices.map((move, index) => ({
      moves: [move],
      at: shifted(reach(move), [isShared ? index - 0.5 : 0, 0]),
      isOnTop: true,
    }));
    // A square gets a frame only if a press on it can mean no other move.
    const isClear = (/** @type {Move} */ move) =>
      from(move.start).length === 1 &&
      !moves.some(
        (other) => other.start === reachOf(move) || (other !== move && reachOf(other) === reachOf(move)),
      );
    const framed = choices.length ? [] : moves.filter(isClear);
    const pawns = this.#pawns.all
      .filter((pawn) => pawn.color === color)
      .map((pawn) => ({ pawn, at: pawn.at, moves: from(pawn.step) }));
    offer.aims = [...landings, ...pawns, ...framed.map((move) => ({ moves: [move], at: reach(move) }))];
    fill(
      this.#targets,
      framed.map((move) => drawTarget(this.layout, color, move)),
    );
    fill(
      this.#landings,
      landings.map(({ at, moves: [{ die }] }) => die !== undefined && drawDie(at, die)),
    );
    for (const { pawn } of pawns) pawn.node.classList.toggle("picked", pawn.step === picked);
  }

  /** Clear the offered moves and any preview. */
  withdraw() {
    this.#offer = this.previewed = null;
    fill(this.#targets);
    fill(this.#warnings);
    fill(this.#landings);
    fill(this.#preview);
    this.node.classList.remove("choosing", "aiming");
    this.#pawns.unmark();
  }

  /** One pawn for each capture, which may leave others of its stack. @param {Move} move */
  #victimsOf({ captures }) {
    /** @type {Pawn[]} */
    const victims = [];
    for (const { color, step } of captures)
      victims.push(
        ...this.#pawns
          .on(color, step)
          .filter((pawn) => !victims.includes(pawn))
          .slice(-1),
      );
    return victims;
  }

  /**
   * Each part of a move in turn. It yields the milliseconds that the part takes.
   * @param {Pawn} pawn
   * @param {Move} move
   * @param {number} speed
   * @param {(beat: Beat, count: number) => void} onBeat
   */
  *#actOut(pawn, move, speed, onBeat) {
    const { yard, lap_end } = this.landmarks;
    const { color } = pawn;
    const isSeen = speed > 0 && mayMove();
    /** @type {(who: Pawn, step: number, milliseconds: number, height: number) => number} */
    const leap = (who, step, milliseconds, height) => {
      if (isSeen) this.#pawns.leap(who, step, milliseconds * speed, height);
      who.step = step;
      return milliseconds * speed;
    };
    /** @type {(beat: Beat, sparks: Color, leaving: Pawn[]) => number} */
    const strike = (beat, sparks, leaving) => {
      onBeat(beat, 0);
      if (isSeen) burst(this.#effects, this.layout.point(color, pawn.step), sparks);
      for (const each of leaving) leap(each, yard, SENT_HOME_MS, 2);
      return SENT_HOME_MS * speed;
    };
    const victims = this.#victimsOf(move);
    const victimsHere = () => victims.filter((victim) => this.layout.isSameSquare(victim, pawn));

    for (const [count, step] of move.path.entries()) {
      yield leap(pawn, step, move.start === yard ? ENTER_MS : HOP_MS, 0.4);
      if (speed > 0 || count === move.path.length - 1) onBeat("hop", count);
    }
    if (move.jump) {
      yield victimsHere().length ? strike("capture", color, victimsHere()) : PAUSE_MS * speed;
      onBeat("jump", 0);
      yield leap(pawn, move.jump, JUMP_MS, 2);
    }
    if (move.sent_back_by) {
      yield PAUSE_MS * speed;
      yield strike("capture", move.sent_back_by.color, [pawn]);
    } else if (victimsHere().length) yield strike("capture", color, victimsHere());
    else if (comesHome(move, this.landmarks)) yield strike("finish", color, []);
    if (move.opens_ramp) {
      this.#shutRamps.querySelector(`[data-color="${color}"]`)?.classList.add("lifting");
      this.#shutRamps.dataset.colors = "stale";
      if (isSeen) burst(this.#effects, this.layout.point(color, lap_end + 1), color);
      yield PAUSE_MS * speed;
    }
    if (move.is_carried) {
      onBeat("jump", 0);
      yield leap(pawn, move.end, JUMP_MS, 2);
      yield strike("finish", color, []);
    }
  }

  /** @param {MouseEvent} event */
  #aim({ clientX, clientY, target }) {
    const pressed = /** @type {Element} */ (target);
    if (!this.#offer || pressed.closest(".plates")) return;
    const { aims } = this.#offer;
    const { size } = this.layout.geometry;
    const box = this.#inner.getBoundingClientRect();
    const [x, y] = [((clientX - box.left) / box.width) * size, ((clientY - box.top) / box.height) * size];
    const aim = aimAt([x, y], aims);
    return aim?.isOnTop ? aim : (aims.find(({ pawn }) => pawn?.badge?.contains(pressed)) ?? aim);
  }

  /** @param {Aim} [aim] */
  #point(aim) {
    if (!aim && !this.node.classList.contains("aiming")) return;
    this.node.classList.toggle("aiming", Boolean(aim));
    this.#offer?.onPoint(aim?.moves.length === 1 ? aim.moves[0] : null);
  }

  /** @param {MouseEvent} event */
  #pick(event) {
    const [offer, aim] = [this.#offer, this.#aim(event)];
    if (!offer) return;
    if (!aim?.isOnTop) this.#picked = aim?.pawn ?? null;
    if (aim?.moves.length === 1) return offer.onPick(aim.moves[0]);
    this.#setAims(offer, aim?.moves[0].start ?? null);
    offer.onNarrow(aim?.moves ?? offer.moves);
  }
}
