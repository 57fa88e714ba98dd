// Wording for the dice panel, and for the browser's check of the dice.

import { counted } from "./common.js";

/** @import { Check, Fault, Gap } from "../../js/dice/check.js" */

const FAULTS = {
  hash: "The server now shows another hash than the one this browser noted before play.",
  contribution: "The randomness that this browser added has been left out.",
  withheld: "The game is over, but the server has not revealed its secret.",
  secret: "The secret that the server revealed is not the one its hash promised.",
};

const GAPS = {
  no_hash: "This browser noted no hash before play, so it can only see that the server agrees with itself.",
  no_contribution: "No player added randomness, so the server alone chose these dice.",
  not_mine: "Other browsers added randomness, but this one did not.",
};

/** @param {number} count */
const about = (count) => count.toLocaleString("en-GB", { maximumFractionDigits: 1 });

/** @param {number} chance */
function howOften(chance) {
  if (chance >= 0.95) return "nearly all";
  if (chance >= 0.25) return `${Math.round(chance * 10)} of 10`;
  if (chance < 1e-6) return "under 1 in a million";
  return `1 of ${Math.round(1 / chance).toLocaleString("en-GB", { maximumSignificantDigits: 2 })}`;
}

export const text = {
  /** @param {Check} check */
  title({ status, rolls, covered }) {
    const share = covered === rolls ? `All ${rolls} rolls` : `${covered} of ${rolls} rolls`;
    return {
      proven: `This browser checked all ${rolls} rolls`,
      partial: `${share} match, but the proof has limits`,
      mismatch: "The dice do not match their proof",
      sealed: "The dice are sealed",
      own_dice: "Your own dice have no proof",
      unrolled: "There are no rolls to check",
    }[status];
  },
  advice: {
    proven:
      "From the opening roll on, each follows from the hash it noted before play and the randomness it added.",
    partial: "",
    mismatch: "Do not trust this game’s dice. Tell the other players.",
    sealed: "When the game ends, the server reveals its secret and this browser checks every roll.",
    own_dice: "The players entered what they threw, so there is nothing for this browser to check.",
    unrolled: "The game ended before the server rolled a die.",
  },
  /** @param {Fault} fault */
  fault(fault) {
    if (fault.kind !== "roll") return FAULTS[fault.kind];
    const others = fault.others ? ` The same goes for ${counted(fault.others, "later roll")}.` : "";
    return `Roll ${fault.number} was a ${fault.shown}, but the proof gives a ${fault.due}.${others}`;
  },
  /** @type {(gap: Gap, check: Check) => string} */
  gap: (gap, { rolls, covered }) =>
    gap === "earlier_rolls"
      ? `This proof leaves out ${counted(rolls - covered, "roll")} from the record that was continued.`
      : GAPS[gap],

  facesTitle: "What everyone rolled",
  facesHelp:
    "The dashed line is an even share; fair dice land above and below it. Under each chart is the longest run without a six.",
  /** @type {(rolls: number, expected: number) => string} */
  rolled: (rolls, expected) => `${counted(rolls, "roll")} · expect ${about(expected)} each`,
  /** @type {(counts: number[], expected: number) => string} */
  faces: (counts, expected) =>
    `${counts.map((count, index) => `Face ${index + 1}: ${count}.`).join(" ")} Expected: ${about(expected)} each.`,
  /** @type {(run: number, ongoing: boolean) => string} */
  drought: (run, ongoing) =>
    ongoing ? `No six for ${counted(run, "roll")} now` : `${counted(run, "roll")} without a six`,
  /** @param {number} chance of such a run within as many rolls */
  howOrdinary(chance) {
    const oneIn = Math.round(1 / chance);
    const verdict = oneIn <= 10 ? "Ordinary" : oneIn <= 100 ? "Unlucky" : "Rare";
    return `${verdict}: a fair die does that in ${howOften(chance)} games this long.`;
  },

  proof: {
    title: "The proof",
    how:
      "The server showed the hash of a secret before any browser added randomness. " +
      "Every roll follows from the two together, so it cannot be changed once the game has started.",
    hash: "Hash",
    noted: "noted before play",
    notedHash: "The hash that this browser noted",
    contribution: (/** @type {number} */ number) => `Contribution ${number}`,
    yours: "this browser’s",
    sentContribution: "The contribution that this browser sent",
    secret: "Secret",
    command: "To check the downloaded record yourself",
    limits:
      "It does not prove that nobody looked ahead: whoever runs the server can read the secret there. " +
      "If they also contribute last, they can choose among sequences of dice.",
  },
};
