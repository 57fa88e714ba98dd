// What follows a room's or a club's player from the lobby to the table and the results: prompts, and talk.

import { fill, h, loadStyles } from "../dom.js";
import { takesPart } from "../players.js";
import { t } from "../wording.js";
import { announceReturn, backInButton, mayAskBackIn, ownRequestPrompt, requestPrompt } from "./back-in.js";
import { announceFailedVote, votePrompt } from "./ending.js";
import { lossSentence, noticePrompt } from "./notices.js";
import { promptBar } from "./prompts.js";
import { Talk } from "./talk.js";

/** @import { Session } from "../game/session.js" */

/** The results cover the table's notices, so they have their own. @param {Session} session */
function resultsNote(session) {
  const node = h("div", { class: "results-note stack" });
  let shown = "";
  session.watch(() => {
    const { room, you } = session.view;
    const sentences = [room.is_ended_by_all && t("room.vote.done"), !takesPart(you) && lossSentence(you)];
    const mayAsk = mayAskBackIn(session.view);
    if (String([sentences, mayAsk]) === shown) return;
    shown = String([sentences, mayAsk]);
    const paragraphs = sentences.map((words) => words && h("p", {}, words));
    fill(node, paragraphs, mayAsk && backInButton(session));
  });
  return node;
}

/**
 * @param {HTMLElement} root
 * @param {Session} session
 */
export async function addCompany(root, session) {
  await loadStyles("room/room");
  if (session.signal.aborted) return;
  const placePrompts = promptBar(
    session,
    () => ownRequestPrompt(session) ?? requestPrompt(session) ?? votePrompt(session) ?? noticePrompt(session),
  );
  const [{ button: talk }, note] = [new Talk(session), resultsNote(session)];
  announceReturn(session);
  announceFailedVote(session);

  // An open sheet makes the rest of the page inert, so these move to wherever they can be used.
  function place() {
    placePrompts(root);
    const results = document.querySelector("dialog.results[open]");
    const bar = results?.querySelector(".sheet-head") ?? root.querySelector(".top-bar");
    if (talk.parentElement !== bar) bar?.lastElementChild?.before(talk);
    if (!results?.contains(note)) results?.querySelector(".podium")?.after(note);
  }
  const observer = new MutationObserver(place);
  for (const parent of [document.body, root]) observer.observe(parent, { childList: true });
  session.signal.addEventListener("abort", () => observer.disconnect());
  place();
}
