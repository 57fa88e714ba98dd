// What a step means. The gap has the highest number, but lies on the track, just behind the start.

/** @type {(step: number, landmarks: Landmarks) => boolean} */
export const isHome = (step, { goal, gap }) => step >= goal && step !== gap;

/** Whether a step is on the ramp or beyond. @type {(step: number, landmarks: Landmarks) => boolean} */
export const isPastLap = (step, { lap_end, gap }) => step > lap_end && step !== gap;

/** Whether a move brings its pawn home. @type {(move: Move, landmarks: Landmarks) => boolean} */
export const comesHome = ({ start, end }, landmarks) => !isHome(start, landmarks) && isHome(end, landmarks);

/** @type {(step: number, landmarks: Landmarks) => number} */
const stepsCome = (step, { start, goal, gap }) => (step === gap ? start / 2 : Math.min(step, goal));

/** How far a pawn has come, from 0 to 1. @type {(step: number, landmarks: Landmarks) => number} */
export const progressOf = (step, landmarks) => stepsCome(step, landmarks) / landmarks.goal;

/** The same for a colour's pawns together. @type {(steps: number[], landmarks: Landmarks) => number} */
export const meanProgress = (steps, landmarks) =>
  steps.reduce((sum, step) => sum + stepsCome(step, landmarks), 0) / (landmarks.goal * steps.length);
