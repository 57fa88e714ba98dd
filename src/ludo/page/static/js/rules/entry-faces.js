// Reading the house rule `entry_rolls`.

import { FACES } from "../ui/die.js";

/** The faces that bring a pawn out, or null if all do. @param {string} value */
export function entryFaces(value) {
  const faces = value.split("+").map(Number);
  return faces.length === FACES.length ? null : faces;
}
