// A sentence with players' names in it, for a place with little room.

import { fill, h } from "../dom.js";

/** A shorter name leaves room for the rest, and might also match a part of another word. */
const LONG_NAME = 10;

/**
 * Fill an element with a sentence, marking each long name so that the styles can cut it short.
 * @param {Element} element
 * @param {string} sentence
 * @param {ByColor<string>} names
 */
export function fillSentence(element, sentence, names) {
  const long = Object.values(names).filter((name) => name.length >= LONG_NAME);
  /** @type {(string | HTMLElement)[]} */
  let parts = [sentence];
  for (const name of long.sort((a, b) => b.length - a.length)) {
    /** @type {(piece: string, index: number) => (string | HTMLElement)[]} */
    const afterName = (piece, index) => (index ? [h("bdi", { class: "long-name" }, name), piece] : [piece]);
    parts = parts.flatMap((part) => (typeof part === "string" ? part.split(name).flatMap(afterName) : part));
  }
  fill(element, parts);
}

/**
 * The same, in a new element.
 * @param {string} sentence
 * @param {ByColor<string>} names
 */
export function sentenceOf(sentence, names) {
  const element = h("span");
  fillSentence(element, sentence, names);
  return element;
}
