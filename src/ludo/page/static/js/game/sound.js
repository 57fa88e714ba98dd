// The game's sounds, made with Web Audio.

import { settings } from "../settings.js";

/** @typedef {[start: number, length: number, hertz: number, volume: number, endHertz?: number]} Note */

/**
 * @param {number[]} pitches
 * @param {number} gap in seconds
 * @returns {Note[]}
 */
const arpeggio = (pitches, gap, length = 0.3) =>
  pitches.map((hertz, index) => [index * gap, length, hertz, 0.16]);

/** @satisfies {Record<string, (count: number) => Note[]>} */
const SOUNDS = {
  // A die's clatter: knocks that come closer together, never quite the same twice.
  roll: () =>
    [0, 0.09, 0.17, 0.23, 0.27].map((start) => [
      start,
      0.035,
      700 + Math.random() * 700,
      0.2 - start / 2,
      180,
    ]),
  // Each hop of a move is a tone higher than the last.
  hop: (count) => [[0, 0.08, 392 * 2 ** (count / 6), 0.15]],
  jump: () => [[0, 0.4, 440, 0.14, 1320]],
  capture: () => [
    [0, 0.12, 180, 0.35, 60],
    [0.04, 0.38, 880, 0.14, 130],
  ],
  finish: () => arpeggio([659, 784, 1047], 0.08),
  win: () => arpeggio([523, 659, 784, 1047, 784, 1047, 1319], 0.12, 0.5),
  glad: () => arpeggio([1175, 1568], 0.07, 0.1),
  sad: () => arpeggio([392, 294], 0.11, 0.14),
  turn: () => arpeggio([880, 1175], 0.13),
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers let sound begin only from a touch or a key.
function wake() {
  if (!settings.sound || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}
addEventListener("click", wake, { capture: true });
addEventListener("keyup", wake, { capture: true });
if (navigator.userActivation?.hasBeenActive) wake();

/**
 * @param {keyof typeof SOUNDS} name
 * @param {number} count which hop of a move this is
 */
export function play(name, count = 0) {
  if (!settings.sound || audio?.state !== "running" || (document.hidden && name !== "turn")) return;
  for (const [delay, length, hertz, volume, endHertz = hertz] of SOUNDS[name](count)) {
    const [start, end] = [audio.currentTime + delay, audio.currentTime + delay + length];
    const tone = new OscillatorNode(audio, { type: "triangle" });
    const level = new GainNode(audio, { gain: 0 });
    tone.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(endHertz, end);
    level.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005);
    level.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
