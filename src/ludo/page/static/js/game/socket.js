// The socket on which a game's events arrive. It reconnects after any break.

import { backend, tokensFor } from "../api.js";

/** The server pings every 20 s, so this much silence means that the connection is dead. */
const SILENCE_MS = 45_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

/**
 * @typedef {object} Listener
 * @property {() => number} after the last event that it has
 * @property {() => void} onOpen
 * @property {(message: any) => void} onMessage
 * @property {() => void} onDrop
 * @typedef {{reopen: () => void, send: (message: object) => void}} Line
 * @typedef {(id: string, listener: Listener, signal: AbortSignal) => Line} Follow
 */

/** @type {Follow} */
export const followGame = (id, listener, signal) =>
  backend.follow?.(id, listener, signal) ?? new EventSocket(id, listener, signal);

class EventSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #failures = 0;
  #id;
  #listener;
  #signal;

  /**
   * @param {string} id
   * @param {Listener} listener
   * @param {AbortSignal} signal closes it for good
   */
  constructor(id, listener, signal) {
    this.#id = id;
    this.#listener = listener;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#close());
    addEventListener("online", () => this.reopen(), { signal });
    addEventListener("offline", () => this.#drop(), { signal });
    // A phone that slept may hold a socket that looks open and is not.
    document.addEventListener("visibilitychange", () => document.hidden || this.reopen(), { signal });
    this.reopen();
  }

  reopen() {
    this.#close();
    if (this.#signal.aborted) return;
    const url = new URL(`api/games/${this.#id}/events?after=${this.#listener.after()}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => {
      const tokens = tokensFor(this.#id);
      if (tokens) this.send({ type: "tokens", tokens });
      this.#listener.onOpen();
    };
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#awaitWord();
      this.#listener.onMessage(JSON.parse(data));
    };
    this.#awaitWord();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #awaitWord() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#drop(), SILENCE_MS);
  }

  #drop() {
    this.#close();
    // Jitter stops a roomful of phones from all reconnecting at once.
    const delay =
      Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++) * (0.75 + Math.random() / 2);
    this.#timer = setTimeout(() => this.reopen(), delay);
    this.#listener.onDrop();
  }

  #close() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}
