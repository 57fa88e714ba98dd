// Written by scripts/page_data.py from the engine. Do not edit.

/** The mean rolls in a game, by preset and players. @type {Record<string, Record<string, number>>} */
export const ROLLS = {
  "classic": {"2": 202, "3": 372, "4": 645, "5": 1063, "6": 1641},
  "stars": {"2": 187, "3": 294, "4": 423, "5": 508, "6": 678},
  "quick": {"2": 92, "3": 140, "4": 225, "5": 262, "6": 349},
  "teams": {"4": 535, "6": 1268},
  "german": {"2": 144, "3": 296, "4": 509},
  "danish": {"2": 137, "3": 251, "4": 425},
  "nigerian": {"2": 130, "3": 155, "4": 187, "5": 207, "6": 219},
  "master": {"2": 197, "3": 303, "4": 440, "5": 524, "6": 675}
};
