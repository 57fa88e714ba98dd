// Whether the first screen still offers the practice game.

import { recall, remember } from "../storage.js";

const KEY = "practice-offered";

export const isOnOffer = () => !recall(KEY);

/** Once it has been taken or turned down, or a game has been played instead. */
export const withdrawOffer = () => remember(KEY, true);
