// Wording of the settings, and the list of keys.

export const text = {
  speed: "Speed",
  speeds: { relaxed: "Relaxed", normal: "Normal", fast: "Fast", instant: "Instant" },
  theme: "Theme",
  themes: { system: "As the device", light: "Light", dark: "Dark" },
  toggles: {
    autoMove: { label: "Play forced moves", help: "When only one move is legal, it plays itself." },
    autoRoll: { label: "Roll for me", help: "The die rolls as soon as your turn comes." },
    sound: { label: "Sound", help: "For rolls, hops, captures and the win." },
    chances: {
      label: "Show winning chances",
      help: "A live bar from the coach. In a room, the host decides.",
    },
    shortcuts: { label: "Letter and number keys", help: "Tab, the arrows, Space and Enter always work." },
  },
  keysTitle: "Keys",
  /** @type {[string[], string][]} */
  keys: [
    [["Space", "R"], "Roll"],
    [["1", "2", "3", "4"], "Move that pawn"],
    [["←", "→"], "Preview each move"],
    [["Enter"], "Play the previewed move"],
    [["P"], "Pass, where allowed"],
    [["U"], "Undo"],
    [["H"], "Hint"],
    [["L"], "Moves so far"],
    [["D"], "Dice"],
    [["B"], "Rules"],
    [["E"], "React, in a room"],
    [["O"], "The room"],
    [["M"], "Mute"],
    [["?"], "Settings and keys"],
  ],
};
