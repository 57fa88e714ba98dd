from ludo.bots.search.compiled import as_row, new_workspace
from ludo.core.game import state_of, switches_in
from ludo.training.selfplay import new_examples, play_game


def examples_from(game, count, fading=0.0):
    examples = new_examples(count)
    end = play_game(as_row(state_of(game)), switches_in(game), new_workspace(), 1, fading, examples, 0)
    return examples, end
