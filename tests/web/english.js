// Under the pseudo-language, which has no plain Latin letter: the English that is shown, or said to screen readers.

/** @param {string[]} names what people typed */
export function englishIn(names) {
  const SPOKEN = ["aria-label", "aria-valuetext", "aria-description", "title", "placeholder", "alt"];
  /** Hashes, commands, links, and each language's own name. */
  const VERBATIM = "code, .link-field, noscript, .languages [lang]";
  const texts = [document.title];
  for (const node of document.body.querySelectorAll("*")) {
    texts.push(...SPOKEN.map((name) => node.getAttribute(name) ?? ""));
    if (node.closest(VERBATIM)) continue;
    texts.push(...[...node.childNodes].filter((child) => child instanceof Text).map(({ data }) => data));
  }
  const withoutNames = (text) => names.reduce((rest, name) => rest.replaceAll(name, ""), text);
  return [...new Set(texts.filter((text) => /[A-Za-z]{2}/.test(withoutNames(text))))];
}
