"""What a move leaves, found by playing out the dice with `Game`. Nothing here comes from the coach."""

from dataclasses import replace
from functools import cache, cached_property

import ludo

FACES = range(1, 7)


@cache
def to_roll(position, rules, color):
    """A game in which it is that colour's next roll. It is shared, so roll on a copy."""
    if color != position.turn or position.die:
        position = replace(position, turn=color, die=None, sixes=0, tries=0, extra=False)
    return ludo.Game.from_position(position, rules)


def rolled(game):
    for die in FACES:
        branch = game.copy()
        branch.roll(die)
        yield die, branch


@cache
def hitting_chance(game, color, step):
    """That the player to roll takes a pawn, with as many tries as the game gives."""
    chance, there = 0, game.position.pawns[color].count(step)
    for _, branch in rolled(game):
        if branch.die:
            chance += (
                any(branch.after(move).pawns[color].count(step) < there for move in branch.legal_moves) / 6
            )
        elif branch.position.tries:
            chance += hitting_chance(branch, color, step) / 6
    return chance


class PlayedOut:
    def __init__(self, game, move):
        self.move, self.color, self.rules, self.die = move, game.turn, game.rules, game.die
        self.before, self.game = game.position, game.copy()
        self.game.play(move)
        self.after = self.game.position
        self.starts, self.steps = self.before.pawns[self.color], self.after.pawns[self.color]
        self.gain = move.end - move.start
        self.finish = 44 if "german" in str(self.rules) else 57
        self.goal = 41 if self.finish == 44 else 57
        others = [color for color in game.players if color != self.color and color not in game.places]
        opposite = game.players[game.players.index(self.color) - len(game.players) // 2]
        self.partner = opposite if "teams" in str(self.rules) else None
        self.rivals = [color for color in others if color != self.partner]

    def on_track(self, step):
        return self.before.square(self.color, step) is not None

    def step_of(self, slot):
        """Where a pawn is now. Of pawns on one step, it is the first that moves."""
        has_moved = not self.move.is_pass and slot == self.starts.index(self.move.start)
        return self.move.end if has_moved else self.starts[slot]

    def taken(self, color):
        left = list(self.after.pawns[color])
        return [step for step in self.before.pawns[color] if step not in left or left.remove(step)]

    @property
    def steps_taken(self):
        return sum(sum(self.taken(color)) for color in self.rivals)

    def hits(self, step, color=None, position=None):
        position, color = position or self.after, color or self.color
        if not step:
            return {}
        return {
            rival: hitting_chance(to_roll(position, self.rules, rival), color, step) for rival in self.rivals
        }

    def risk(self, step, color=None, position=None):
        spared = 1
        for chance in self.hits(step, color, position).values():
            spared *= 1 - chance
        return 1 - spared

    @cached_property
    def next_moves(self):
        """By die."""
        game = to_roll(self.after, self.rules, self.color)
        return {
            die: [move for move in branch.legal_moves if not move.is_pass] for die, branch in rolled(game)
        }

    def chance_of(self, holds, least=1):
        """Of a next roll with at least so many moves of a kind."""
        return (
            sum(sum(holds(move, die) for move in moves) >= least for die, moves in self.next_moves.items())
            / 6
        )

    def meeting(self, hunter, color, step):
        """The step on which a colour walks onto another's square, or 0."""
        square = self.after.square(color, step)
        steps = range(1, self.finish) if square is not None else ()
        return next((each for each in steps if self.after.square(hunter, each) == square), 0)

    def gaps(self, hunter, color, step):
        meeting = 0 if self.after.is_safe(color, step) else self.meeting(hunter, color, step)
        return [meeting - start for start in self.after.pawns[hunter] if start and 0 < meeting - start <= 12]

    def pursuers(self, step):
        return [gap for rival in self.rivals for gap in self.gaps(rival, self.color, step)]

    def is_near_start(self, color, step):
        is_open = 0 in self.after.pawns[color] and not self.after.is_safe(self.color, step)
        return is_open and 2 <= self.meeting(color, self.color, step) <= 7

    def passes(self, color, steps):
        return any(self.move.start < self.meeting(self.color, color, step) < self.move.end for step in steps)

    def is_proof(self, step, pawns):
        """Whether so many pawns there, alone on the board, survive a rival's 1 from the square behind."""
        for rival in self.rivals:
            if (meeting := self.meeting(rival, self.color, step)) > 1:
                placed = {self.color: [step] * pawns, rival: [meeting - 1]}
                steps = {color: placed.get(color, []) for color in self.before.pawns}
                count = len(self.starts)
                text = [f"{c}:{','.join(map(str, [0] * (count - len(s)) + s))}" for c, s in steps.items()]
                game = ludo.Game.from_position(f"{' '.join(text)} turn:{rival}", self.rules)
                game.roll(1)
                return not any(move.captures for move in game.legal_moves)
        return self.after.is_safe(self.color, step)  # No rival can walk up to that square.
