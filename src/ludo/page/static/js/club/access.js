// Reading a club with the best that this browser has: its token, or else the code in the club's link.

import { BRIEF_MS, hasCode, request } from "../api.js";
import { savedClub } from "./saved.js";

/**
 * The tokens that a club with a replaced link has turned away, and why each speaks for nobody.
 * @type {Map<string | null, ClubYou["loss"]>}
 */
const refused = new Map();

/** What to send as the Bearer token. @param {string} id */
export function bearerFor(id) {
  const { token, invitation } = savedClub(id);
  return token && !refused.has(token) ? token : invitation;
}

/** Why this browser was shut out of a club that it can no longer read. @param {string} id */
export const knownLoss = (id) => refused.get(savedClub(id).token) ?? null;

/** Reading a club is forbidden for this reason alone. @param {unknown} error */
export const isLinkReplaced = (error) => hasCode(error, "forbidden");

/**
 * @param {string} id
 * @param {string | null} token an unknown token counts as none
 * @returns {Promise<ClubView>}
 */
export const getClubAs = (id, token, query = "") =>
  request(`internal/clubs/${id}${query}`, { token, timeout: BRIEF_MS });

/**
 * @param {string} id
 * @param {string} code of the projector's link
 * @returns {Promise<ClubView>}
 */
export const getProjection = (id, code, query = "") =>
  request(`internal/clubs/${id}/projector${query}`, { token: code, timeout: BRIEF_MS });

/**
 * @param {string} id
 * @param {string} query with a version in it, the answer is empty unless the club has changed
 * @returns {Promise<ClubView>}
 */
export async function getClub(id, query = "") {
  const [{ token }, bearer] = [savedClub(id), bearerFor(id)];
  try {
    const view = await getClubAs(id, bearer, query);
    return view && { ...view, you: { ...view.you, loss: view.you.loss ?? knownLoss(id) } };
  } catch (error) {
    if (!isLinkReplaced(error) || !token || bearer !== token) throw error;
    // A proxy, too, may forbid a request.
    const { loss } = /** @type {import("../api.js").ApiError} */ (error).values;
    if (loss === undefined) throw error;
    refused.set(token, loss);
    return getClub(id);
  }
}
