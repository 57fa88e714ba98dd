// The lines of a game's record, as events add to them, and the hands that they belong to.

/**
 * @param {RollEvent} event
 * @returns {Entry}
 */
export const rollEntry = ({ color, die, page }) => ({
  color,
  die,
  move: null,
  obstacles: page.obstacles ?? [],
  is_held: Boolean(page.board.hand?.held.length),
});

/**
 * A hand's first move goes on the line of its last roll. Any other has a line with no die.
 * @param {Pick<View, "history" | "board">} before
 * @param {GameEvent} event
 * @returns {Entry[]}
 */
export function historyAfter({ history, board }, event) {
  if (event.type === "roll") return [...history, rollEntry(event)];
  if (event.type !== "move") return history;
  const [last, move] = [history.at(-1), event.page.move ?? null];
  if (board.phase === "move" && last && !last.move) return [...history.slice(0, -1), { ...last, move }];
  return [...history, { color: event.color, die: null, move, obstacles: [] }];
}

/** @param {number[]} dice */
export const highestFirst = (dice) => [...dice].sort((a, b) => b - a);

/**
 * The dice of the hand that a line belongs to, as far as they had been rolled and spent by then.
 * @param {Entry[]} entries
 * @param {number} index
 */
export function handAt(entries, index) {
  let first = index;
  while (first > 0 && (entries[first - 1].is_held || (!entries[first].die && entries[first].move?.die)))
    first--;
  const lines = entries.slice(first, index + 1);
  const spent = lines.flatMap(({ move }) => move?.die ?? []);
  return { dice: highestFirst(lines.flatMap(({ die }) => die ?? [])), spent };
}

/** The dice that a board's player has rolled, and not yet done with. @param {Board} board */
export const diceOn = ({ hand, die }) =>
  hand ? highestFirst([...hand.held, ...hand.spent, ...hand.dice]) : die ? [die] : [];

/**
 * Whether each die has been spent. Of two alike, the first goes first.
 * @param {number[]} dice
 * @param {number[]} spent
 */
export const areSpent = (dice, spent) =>
  dice.map((die, index) => index - dice.indexOf(die) < spent.filter((each) => each === die).length);

/** Whether a turn can have several dice in hand. @param {RuleSet} rules */
export const hasHands = ({ switches }) => switches.dice === "2" || switches.bank_sixes === "true";
