// Dice, moves and wording from Python. test_unit.py writes the file, and runs these tests.

import { readFileSync } from "node:fs";

export const fromPython = JSON.parse(readFileSync(process.env.LUDO_FROM_PYTHON, "utf-8"));
