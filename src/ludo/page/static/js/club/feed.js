// A club's current state, polled while its page is visible. Nothing here draws.

import { hasCode, request } from "../api.js";
import { withCreateKey } from "../home/draft.js";
import { onOtherTab } from "../storage.js";
import { locale } from "../wording.js";
import { bearerFor, getClub, getProjection, isLinkReplaced } from "./access.js";
import { saveClub, savedClub } from "./saved.js";

const POLL_MS = 2000;

/** Whether a token is a member's or an organiser's. @param {ClubYou} you */
export const belongs = ({ person }) => person !== null;

/**
 * @param {ClubView} club
 * @param {string | null | undefined} member
 */
export const memberOf = ({ standings }, member) => standings.find((each) => each.member === member);

/** @type {<T extends {name: string}>(members: T[]) => T[]} */
export const byName = (members) => [...members].sort((a, b) => a.name.localeCompare(b.name, locale));

/** Fires "change" whenever anything below has changed, and "gone", with the error, if it can no longer be read. */
export class ClubFeed extends EventTarget {
  connected = true;
  /** The token with which the view was fetched. */
  #viewedAs;
  /** Incremented with each view, so that a stale response is dropped. */
  #adopted = 0;

  /**
   * @param {ClubView} view
   * @param {AbortSignal} signal
   * @param {string} [projectorCode] with it, the feed is the projector's, whoever this browser is in the club
   */
  constructor(view, signal, projectorCode) {
    super();
    this.projectorCode = projectorCode;
    this.id = view.id;
    this.view = view;
    this.signal = signal;
    this.#viewedAs = this.bearer;
    this.#adopt(view, this.bearer);
    const wake = () => document.hidden || this.refresh();
    const poll = async () => {
      if (signal.aborted) return;
      await wake();
      setTimeout(poll, POLL_MS);
    };
    setTimeout(poll, POLL_MS);
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    onOtherTab(() => this.bearer !== this.#viewedAs && this.refresh(), signal);
  }

  get token() {
    return savedClub(this.id).token;
  }

  get bearer() {
    return this.projectorCode ?? bearerFor(this.id);
  }

  /** The code in the club's link: empty until that has been replaced, and null if it is not for this browser to pass on. */
  get invitation() {
    const { may_invite, invitation } = this.view.you;
    if (may_invite) return invitation ?? "";
    return this.#viewedAs === savedClub(this.id).invitation ? this.#viewedAs : null;
  }

  /** The member at this browser, if any. */
  get me() {
    return memberOf(this.view, this.view.you.member);
  }

  /** The address of one of the club's screens. @param {(string | number)[]} parts */
  address(...parts) {
    return ["#/club", this.id, ...parts].join("/");
  }

  /** @param {() => unknown} listener called now, and on every change */
  watch(listener, signal = this.signal) {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  /** It never fails: `connected` tells whether the server answered. */
  async refresh() {
    const [token, adopted] = [this.bearer, this.#adopted];
    const since = token === this.#viewedAs ? `?version=${this.view.version}` : "";
    try {
      const saved = this.token;
      const view = await (this.projectorCode
        ? getProjection(this.id, this.projectorCode, since)
        : getClub(this.id, since));
      // The bearer may have changed on the way, if the token was turned away.
      if (view && adopted === this.#adopted && saved === this.token) this.#adopt(view, this.bearer);
      this.#setConnected(true);
    } catch (error) {
      if (hasCode(error, "not_found") || isLinkReplaced(error)) this.#emit("gone", error);
      else this.#setConnected(false);
    }
  }

  /**
   * @param {string} path under the club's own
   * @param {number} [timeout]
   */
  get(path, timeout) {
    return request(`internal/clubs/${this.id}/${path}`, { token: this.bearer, timeout });
  }

  /**
   * Fetch something now, and again whenever the club has changed.
   * @param {string} path under the club's own
   * @returns {Promise<() => any>} gives the latest answer
   */
  async follow(path, exists = () => true) {
    let version = this.view.version;
    let latest = await this.get(path);
    this.watch(async () => {
      if (version === this.view.version || !this.connected || !exists()) return;
      const asked = (version = this.view.version);
      const answer = await this.get(path).catch(() => null);
      if (asked !== version) return;
      if (!answer) return (version = NaN); // to be asked again with the next change
      latest = answer;
      this.redraw();
    });
    return () => latest;
  }

  /** For a screen whose own state has changed. */
  redraw() {
    this.#emit("change");
  }

  /**
   * Change the club, and show it as it then stands: a refusal often means that someone else was first.
   * The answer is empty if the sender has given up their place in the club.
   * @param {string} path under the club's own
   * @param {import("../api.js").RequestOptions} options
   */
  async send(path, options = { json: {} }) {
    const token = this.bearer;
    try {
      const answer = await request(`internal/clubs/${this.id}/${path}`, { token, ...options });
      if (answer.standings) this.#adopt(answer, token);
      else if (answer) await this.refresh();
      return answer;
    } catch (error) {
      if (!hasCode(error, "offline")) await this.refresh();
      throw error;
    }
  }

  /**
   * Make games on a server that may want a key for it. An expired token must not prompt for the key.
   * @template T
   * @param {(createKey: string) => Promise<T>} create
   */
  withKey(create) {
    return withCreateKey((key) =>
      create(key).catch(async (error) => {
        if (hasCode(error, "unauthorized")) await this.refresh();
        throw belongs(this.view.you) ? error : new Error(error.message);
      }),
    );
  }

  /**
   * @param {ClubView} view
   * @param {string | null} token
   */
  #adopt(view, token) {
    [this.view, this.#viewedAs] = [view, token];
    this.#adopted++;
    if (this.token && savedClub(this.id).name !== view.name) saveClub(this.id, { name: view.name });
    this.#emit("change");
  }

  /** @param {boolean} connected */
  #setConnected(connected) {
    if (connected === this.connected) return;
    this.connected = connected;
    this.#emit("change");
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   */
  #emit(type, detail) {
    if (!this.signal.aborted) this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
