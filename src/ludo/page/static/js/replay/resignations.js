// Who gave up at a moment of a recorded game.

/**
 * Those who resigned once `at` lines had been played, partners included.
 * @param {Replay} replay
 * @param {number} at
 */
export const resignersAfter = ({ resignations }, at) =>
  resignations.filter(({ after }) => after === at).flatMap(({ colors }) => colors);
