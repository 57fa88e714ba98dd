from ludo.bots.workspace import as_row, new_workspace
from ludo.core.game import state_of
from ludo.core.rules import switches_of
from ludo.training.selfplay import new_examples, play_game


def examples_from(game, count, fading=0.0):
    examples = new_examples(count)
    end = play_game(as_row(state_of(game)), switches_of(game.rules), new_workspace(), 1, fading, examples, 0)
    return examples, end
