// Which language to use: the one that was picked here, or else the browser's.

import { recall } from "../storage.js";

/** The server writes these into index.html, from the catalogues that it has. */
export const OFFERED = (document.documentElement.dataset.languages ?? "en").split(" ");

/** @param {string} tag */
const baseOf = (tag) => tag.split("-")[0].toLowerCase();

/** @param {string} tag */
const nearest = (tag) =>
  OFFERED.find((each) => each.toLowerCase() === tag.toLowerCase()) ??
  OFFERED.find((each) => baseOf(each) === baseOf(tag));

export const browsersLanguage = () => navigator.languages.map(nearest).find(Boolean) ?? "en";

export const pickedLanguage = () => OFFERED.find((each) => each === recall("language"));

export const wantedLanguage = () => pickedLanguage() ?? browsersLanguage();
