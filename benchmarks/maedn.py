"""Plays random games on the German board beside OpenSpiel's `maedn`, and compares them at every roll.

It needs: pip install open_spiel
"""

import random
import sys

import pyspiel
import typer

from ludo import Game

RULES = "german,start_out=0,entry_tries=1"
NO_MOVE = 0  # any other action is the moving pawn's step plus 1
STEPS, PAWNS, SEATS = 44, 4, 4


def steps_of(state: pyspiel.State, player: int) -> tuple[int, ...]:
    """A player's observation has a number for each seat on each square of that player's route."""
    own = state.observation_tensor(player)[player : SEATS * STEPS : SEATS]
    out = [step for step, is_there in enumerate(own, 1) if is_there]
    return (*[0] * (PAWNS - len(out)), *out)


def compare(what: str, ours: object, theirs: object, game: Game) -> None:
    if ours != theirs:
        sys.exit(f"{game.record()}\nAfter this record, {what}: {ours} here, and {theirs} in OpenSpiel")


def play_both(count: int, picker: random.Random) -> int:
    """One game for `count` players. Gives its number of rolls."""
    state = pyspiel.load_game("maedn", {"players": count}).new_initial_state()
    colors = Game(count).players
    game = Game.from_position(" ".join(f"{color}:0,0,0,0" for color in colors) + " turn:red", RULES)
    while not game.is_over:
        compare("the game is over", False, state.is_terminal(), game)
        mover, die = game.turn, picker.randint(1, 6)
        game.roll(die)
        state.apply_action(die - 1)
        compare("the mover", mover, colors[state.current_player()], game)
        moves = {move.start + 1: move for move in game.legal_moves}
        compare("the legal actions", sorted(moves) or [NO_MOVE], state.legal_actions(), game)
        action = picker.choice(state.legal_actions())
        state.apply_action(action)
        if moves:
            game.play(moves[action])
        pawns = {color: steps_of(state, player) for player, color in enumerate(colors)}
        compare("the pawns", game.position.pawns, pawns, game)
    compare("the game is over", True, state.is_terminal(), game)
    winners = [color for color, reward in zip(colors, state.returns(), strict=True) if reward > 0]
    compare("the winners", [game.winner], winners, game)
    return len(game.history)


def main(games: int = 1000, seed: int = 1) -> None:
    picker = random.Random(seed)
    rolls = sum(play_both(2 + number % 3, picker) for number in range(games))
    print(f"{games:,} games of two to four, {rolls:,} rolls: the same movers, legal moves, pawns and winners")


if __name__ == "__main__":
    typer.run(main)
