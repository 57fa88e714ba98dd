// Whom this browser does not want to hear from.

import { recall, remember } from "../storage.js";

/** @import { Session } from "../game/session.js" */

const MOST_REMEMBERED = 50;

/** A person is known only within a room, for which its token stands. @type {(session: Session, color: Color) => string} */
const keyOf = ({ token, view }, color) => `${token?.slice(0, 6)} ${view.room.seats[color]?.person}`;

const muted = () => [recall("muted") ?? []].flat();

export const isAllMuted = () => recall("all-muted") === true;

/** @param {boolean} isOn */
export const muteAll = (isOn) => remember("all-muted", isOn || null);

/** @type {(session: Session, color: Color) => boolean} */
export const isMuted = (session, color) => muted().includes(keyOf(session, color));

/** @type {(session: Session, color: Color, isOn: boolean) => void} */
export function mute(session, color, isOn) {
  const key = keyOf(session, color);
  const others = muted().filter((each) => each !== key);
  remember("muted", (isOn ? [...others, key] : others).slice(-MOST_REMEMBERED));
}
