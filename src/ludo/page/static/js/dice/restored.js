// What a page does on finding that its game has gone back to a backup.

import { ApiError } from "../api.js";
import { fill, h } from "../dom.js";
import { isClosed, takesPart } from "../players.js";
import { contribute, savedGame } from "../saved.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";
import { evidenceAtTable } from "./evidence.js";
import { restoreNote } from "./findings.js";

/** @import { Session } from "../game/session.js" */

/**
 * The host drew the new secret knowing the old contributions. A lobby asks for new ones by itself.
 * @param {Session} session
 */
async function addToNewDice(session) {
  const { room, you, id } = session.view;
  const isOpen = room.status === "playing" && room.dice.hash && room.dice.takes_contributions;
  if (!isOpen || !takesPart(you) || savedGame(id).contributions.length) return;
  try {
    await contribute(session.view, ({ contribution }) => session.call("contribute", { contribution }));
  } catch (error) {
    // Someone may have rolled first. The dice check then says that this browser added nothing.
    if (!(error instanceof ApiError)) throw error;
  }
}

/**
 * @param {Session} session
 * @param {boolean} hasNewDice false if the database was merely swapped for an older one
 */
export async function tellOfRestore(session, hasNewDice) {
  // The results say all that there is to say.
  if (session.signal.aborted || isClosed(session.view.room)) return;
  const evidence = evidenceAtTable(session.view);
  const proof = evidence.proofs.find(({ hash }) => hash === session.view.room.dice.hash);
  const words =
    hasNewDice && proof?.restored
      ? [restoreNote(proof, evidence), t("dice.limit.restored")]
      : [t("dice.restored.went_back"), proof && t("dice.restored.same_dice")];
  const { dialog, body } = openDialog(t("dice.restored.title"));
  const onward = button(t("dice.restored.go_on"), () => dialog.close(), { kind: "primary" });
  fill(
    body,
    words.map((each) => each && h("p", {}, each)),
    onward,
  );
  await addToNewDice(session);
}
