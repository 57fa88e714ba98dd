// One game as this page has shown it so far. Events wait in a queue, so that the page sets the pace.
// Nothing here touches the document.

import { ApiError, BRIEF_MS, hasCode, request } from "../api.js";
import { isMyTurn } from "../players.js";
import { savedGame } from "../saved.js";
import { fetchView } from "./access.js";
import { GameClocks } from "./clocks.js";
import { historyAfter } from "./history.js";
import { followGame } from "./socket.js";

/** How long an acknowledged command's event may take before the page asks for the state instead. */
const EVENT_DUE_MS = 2000;
const TALK = ["reaction", "message", "nudge"];

/**
 * Whether an event changes the history by more than a line. A continued game starts with a past.
 * @param {GameEvent} event
 */
function rewritesHistory(event) {
  if (event.type === "started") return !event.opening.length || event.page.room?.dice.first !== 1;
  return event.type === "undo" || event.type === "ended";
}

/**
 * Whether an event is the first of two dice that were thrown together. Players enter their own one by one.
 * @param {GameEvent} event
 * @param {View} before
 */
function isHalfThrow(event, { seq, board, room }) {
  if (event.type !== "roll" || event.seq !== seq + 1 || board.hand?.throws !== 2) return false;
  return !room.own_dice || Boolean(room.seats[event.color]?.bot) || board.resigned.includes(event.color);
}

/**
 * Fires "change" whenever anything below has changed, each of TALK, "gone" if the game is deleted, and
 * "rewound" if the server has gone back to a backup. After either of those it is of no more use.
 */
export class Session extends EventTarget {
  /** Null until the server has said. @type {Presence | null} */
  presence = null;
  connected = true;
  /** As of the latest event, shown or not: a bot may have won already. */
  jumps = { can_undo: false, can_redo: false };
  clocks = new GameClocks(() => this.#emit("change"));
  /**
   * Shows an event before it is applied to the view, with the first die if it is the second of a throw.
   * @type {(event: GameEvent, firstHalf?: RollEvent) => Promise<void>}
   */
  present = async () => {};

  /** @type {GameEvent[]} */
  #queue = [];
  #mustRefresh = false;
  #draining = false;
  /** The seq from which a command was sent that has had no answer. @type {number | null} */
  #sentFrom = null;
  /** The last event that came by the socket. */
  #heard = 0;
  /** The last event that is known to exist. */
  #latest = 0;
  /** The last that the socket said of this browser's rights. @type {You | null} */
  #told = null;
  /** The token that the socket was given. @type {string | null} */
  #greeted = null;
  #socket;

  /**
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(view, signal) {
    super();
    this.id = view.id;
    this.view = view;
    this.signal = signal;
    this.#adopt(view);
    const listener = {
      after: () => this.view.seq,
      onOpen: () => this.#onOpen(),
      onMessage: (/** @type {any} */ message) => this.#onMessage(message),
      onDrop: () => this.#onDrop(),
    };
    this.#socket = followGame(this.id, listener, signal);
  }

  get token() {
    return savedGame(this.id).token;
  }

  /** How many events have arrived and are still to be shown. */
  get backlog() {
    return this.#queue.length;
  }

  /** Whether the view is of the game as it stands now. */
  get isCaughtUp() {
    return this.view.seq >= this.#latest;
  }

  /** Nobody counts as away until the server has said so. @param {Color} color */
  isHere(color) {
    return this.view.you.colors.includes(color) || (this.presence?.colors.includes(color) ?? true);
  }

  /** Whether a roll or a move may be sent now. */
  get canAct() {
    return isMyTurn(this.view) && !this.view.at_limit && !this.#isSending && this.isCaughtUp;
  }

  /** Differs whenever the game, or the seats held here, have changed. */
  get moment() {
    return `${this.view.seq} ${this.view.you.colors}`;
  }

  /** A command's event ends the wait as well as its answer does, since either can be lost. */
  get #isSending() {
    return this.#sentFrom === this.#latest;
  }

  /** @param {() => void} listener called now, and on every change */
  watch(listener, signal = this.signal) {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  /** @param {number} [die] what the player threw, with their own dice */
  async roll(die) {
    if (this.canAct) await this.#command(`games/${this.id}/roll`, { seq: this.view.seq, die });
  }

  /** @param {string} move */
  async play(move) {
    if (this.canAct) await this.#command(`games/${this.id}/move`, { seq: this.view.seq, move });
  }

  /**
   * Undo need not wait for the bots' moves to be shown.
   * @param {"undo" | "redo"} way
   * @returns {Promise<boolean>} false if the game moved on first
   */
  async jump(way) {
    if (this.#isSending) return false;
    const done = await this.#command(`internal/games/${this.id}/${way}`, { seq: this.#latest });
    this.refresh();
    return done;
  }

  /**
   * Call one of the game's internal routes as this player.
   * @param {string} action
   * @param {object} json
   */
  call(action, json = {}) {
    return request(`internal/games/${this.id}/${action}`, { json, token: this.token, timeout: BRIEF_MS });
  }

  /** Send a message on the socket, if it is open. @param {object} message */
  send(message) {
    this.#socket.send(message);
  }

  /** Jump to the game as it stands now. */
  refresh() {
    this.#mustRefresh = true;
    this.#drain();
  }

  /** Learn which seats this browser's token holds now, and tell the room. */
  async identify() {
    const { you } = await this.#fetchView();
    this.view = { ...this.view, you };
    if (this.token !== this.#greeted) this.#greet();
    this.#emit("change");
  }

  /**
   * @param {string} path
   * @param {{seq: number, die?: number, move?: string}} json
   * @returns {Promise<boolean>} false if another tab, a bot, the timer or the host got there first
   */
  async #command(path, json) {
    this.#sentFrom = json.seq;
    this.#emit("change");
    try {
      const { seq } = await request(path, { json, token: this.token, timeout: BRIEF_MS });
      this.#latest = Math.max(this.#latest, seq);
      setTimeout(() => Math.max(this.view.seq, this.#heard) < seq && this.#recover(), EVENT_DUE_MS);
      return true;
    } catch (error) {
      // Only the answer was lost: the event has come.
      if (hasCode(error, "offline") && this.#latest > json.seq) return true;
      this.refresh();
      if (!hasCode(error, "stale", "unauthorized")) throw error;
      return false;
    } finally {
      if (this.#sentFrom === json.seq) this.#sentFrom = null;
      this.#emit("change");
    }
  }

  /** What the socket says meanwhile is at least as new, and will not be said again. */
  async #fetchView() {
    const before = this.#told;
    const view = await fetchView(this.id);
    const isOvertaken = this.#told !== before && this.token === this.#greeted;
    return isOvertaken && this.#told ? { ...view, you: this.#told } : view;
  }

  #greet() {
    this.#greeted = this.token;
    if (this.token) this.#socket.send({ type: "hello", token: this.token });
  }

  #recover() {
    this.refresh();
    this.#socket.reopen();
  }

  #onOpen() {
    this.#greet();
    if (!this.connected) this.refresh();
    this.connected = true;
    this.#emit("change");
  }

  #onDrop() {
    this.connected = false;
    // Where only the socket is blocked, this keeps the game playable.
    if (navigator.onLine) this.refresh();
    this.#emit("change");
  }

  /** @param {any} message */
  #onMessage(message) {
    // After a restore, a seq no longer names the event that it did.
    if (message.page && (message.page.restored_at ?? null) !== this.view.room.dice.restored_at)
      this.refresh();
    else if (message.seq !== undefined) {
      this.#heard = message.seq;
      this.#latest = Math.max(this.#latest, message.seq);
      this.#queue.push(message);
      this.clocks.set(message.page);
      if (message.seq === this.#latest) this.#noteJumps(message.page);
      this.#drain();
    } else if (message.type === "presence") {
      // A socket that reopens at once, as on a phone that slept, is the only sign of a restore.
      if (message.restored_at !== this.view.room.dice.restored_at) this.refresh();
      this.presence = message;
      this.clocks.set(message);
      this.#emit("change");
    } else if (message.type === "you") {
      this.#told = message.you;
      this.view = { ...this.view, you: message.you };
      this.#emit("change");
    } else if (TALK.includes(message.type)) this.#emit(message.type, message);
    else if (message.type === "deleted") this.#emit("gone");
  }

  async #drain() {
    if (this.#draining) return;
    this.#draining = true;
    try {
      while (!this.signal.aborted && (this.#mustRefresh || this.#hasWholeEvent)) {
        await this.#advance();
        this.#emit("change");
      }
    } catch (error) {
      if (hasCode(error, "not_found")) this.#emit("gone");
      // Its club has become private. Opening the address again says so.
      else if (hasCode(error, "forbidden")) dispatchEvent(new Event("hashchange"));
      else if (!(error instanceof ApiError)) throw error;
      else if (this.connected) setTimeout(() => this.refresh(), EVENT_DUE_MS);
    } finally {
      this.#draining = false;
    }
  }

  /** Half a throw waits for its other half, which was stored with it. */
  get #hasWholeEvent() {
    const [first, second] = this.#queue;
    return Boolean(second ?? (first && !isHalfThrow(first, this.view)));
  }

  async #advance() {
    const event = this.#mustRefresh ? undefined : this.#queue.shift();
    if (event && event.seq <= this.view.seq) return;
    if (!event || rewritesHistory(event) || event.seq > this.view.seq + 1) {
      this.#mustRefresh = false;
      const view = await this.#fetchView();
      const isRewound =
        view.seq < this.view.seq || view.room.dice.restored_at !== this.view.room.dice.restored_at;
      return isRewound ? this.#emit("rewound") : this.#adopt(view);
    }
    if (event.type === "roll" && isHalfThrow(event, this.view) && this.#queue[0].seq === event.seq + 1) {
      const [second] = this.#queue.splice(0, 1);
      await this.present(second, event);
      this.#apply(event);
      this.#apply(second);
    } else {
      await this.present(event);
      this.#apply(event);
    }
    // The socket's word comes a moment later, and until then the view would hold a seat that is gone.
    const { you, room } = this.view;
    if (you.colors.some((color) => room.seats[color]?.kind !== "human")) await this.identify();
  }

  /** @param {GameEvent} event */
  #apply(event) {
    const { board, at_limit, room = this.view.room } = event.page;
    const { opening } = event.type === "started" ? event : this.view;
    const history = historyAfter(this.view, event);
    this.view = { ...this.view, seq: event.seq, board, room, at_limit, opening, history };
  }

  /** @param {View} view */
  #adopt(view) {
    this.view = view;
    this.#queue = this.#queue.filter((event) => event.seq > view.seq);
    this.#latest = this.#queue.at(-1)?.seq ?? view.seq;
    this.clocks.set(view);
    if (!this.#queue.length) this.jumps = view;
  }

  /** @param {PageUpdate} page */
  #noteJumps(page) {
    const isLost = this.jumps.can_undo && !page.can_undo;
    this.jumps = page;
    if (isLost) this.#emit("change");
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   */
  #emit(type, detail) {
    if (!this.signal.aborted) this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
