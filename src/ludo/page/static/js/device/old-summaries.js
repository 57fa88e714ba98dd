// Brings a summary that an earlier version stored up to today's form, so that listing games needs no Python.
// tests/device/test_games_file.py fails when a summary gains a field that is not here.

const LATER_SWITCHES = {
  dice: "1",
  bank_sixes: "false",
  captor: "stays",
  ramp: "open",
  must_capture: "false",
  roll_for_partner: "false",
  goal_jumps: "true",
};

/**
 * @param {any} summary
 * @returns {Summary}
 */
export function upgraded({ room, board, ...rest }) {
  const seats = Object.entries(room.seats).map(([color, seat]) => [
    color,
    { person: seat.kind === "human" ? color : null, ...seat },
  ]);
  const added = { is_ended_by_all: false, would_end: [], is_paused: false, benched: [] };
  const unrestored = { restored: null, restored_at: null, retired: [] };
  const earlier = room.dice.earlier.map((/** @type {object} */ proof) => ({ restored: null, ...proof }));
  const dice = { ...unrestored, takes_contributions: room.status === "waiting", ...room.dice, earlier };
  const switches = { ...LATER_SWITCHES, ...room.switches };
  return {
    may_delete: true,
    ...rest,
    room: { ...added, ...room, switches, dice, seats: Object.fromEntries(seats) },
    board: { resigned: [], ...board },
  };
}
