// Brings a summary that an earlier version stored up to today's form, so that listing games needs no Python.
// tests/device/test_games_file.py fails when a summary gains a field that is not here.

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
  return {
    may_delete: true,
    ...rest,
    room: { ...added, ...room, seats: Object.fromEntries(seats) },
    board: { resigned: [], ...board },
  };
}
