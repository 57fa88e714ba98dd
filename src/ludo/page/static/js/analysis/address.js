// The analysis board's address, for the screens that link to it.

/**
 * @param {string} rules a rule string
 * @param {string} position
 */
export const analysisAddress = (rules, position) =>
  `#/analysis/${encodeURIComponent(rules)}/${encodeURIComponent(position)}`;
