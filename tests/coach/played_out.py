"""What a hand's moves leave, found by playing out the dice with `Game`. Nothing here comes from the coach."""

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


def ways_in(game):
    """Each list of moves that plays out the hand."""
    for move in game.legal_moves:
        branch = game.copy()
        branch.play(move)
        yield from ([move, *rest] for rest in (ways_in(branch) if branch.die else [[]]))


def hands_in(game, chance=1):
    """The game after each run of rolls that completes a hand, with its chance."""
    for _, branch in rolled(game):
        yield from hands_in(branch, chance / 6) if branch.held else [(chance / 6, branch)]


def ahead(step):
    """Step 58 lies between the yard and the start."""
    return 0.5 if step == 58 else step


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
    def __init__(self, game, moves):
        self.moves, self.color, self.rules, self.hand = moves, game.mover, game.rules, game.hand
        self.move, self.die = moves[0], game.die
        self.before, self.game = game.position, game.copy()
        self.has_hands = self.rules.switches["dice"] == "2" or self.rules.switches["bank_sixes"] == "true"
        self.starts = tuple(sorted(self.before.pawns[self.color], key=ahead))
        self.ends, self.moved, self.rounders, self.gain = list(self.starts), [], set(), 0
        for move in moves:
            self._follow(move)
        self.after = self.game.position
        self.steps = self.after.pawns[self.color]
        self.lost = list(self.hand)
        for move in moves:
            self.lost.remove(move.die or self.die)
        self.finish = 44 if "german" in str(self.rules) else 57
        self.goal = 41 if self.finish == 44 else 57
        others = [color for color in game.players if color != self.color and color not in game.places]
        opposite = game.players[game.players.index(self.color) - len(game.players) // 2]
        self.partner = opposite if "teams" in str(self.rules) else None
        self.rivals = [color for color in others if color != self.partner]

    def _follow(self, move):
        """Of pawns on one step, it is the first that moves, or the first that has yet to."""
        was_shut = self.is_shut(self.color, self.game.position)
        self.game.play(move)
        if move.is_pass:
            return
        slot = min((slot for slot, step in enumerate(self.ends) if step == move.start), key=self.moved.count)
        self.ends[slot] = move.end
        self.moved.append(slot)
        goes_round = was_shut and ahead(move.end) < ahead(move.start)
        self.rounders |= {slot} if goes_round else set()
        self.gain += move.die if goes_round else move.end - move.start % 58

    def is_shut(self, color, position=None):
        return self.rules.switches["ramp"] != "open" and color not in (position or self.after).opened

    @property
    def trips(self):
        return [(self.starts[slot], self.ends[slot]) for slot in set(self.moved)]

    @property
    def laps(self):
        return sum(self.on_track(self.ends[slot]) for slot in self.rounders)

    def on_track(self, step):
        return self.before.square(self.color, step) is not None

    def taken(self, color):
        left = list(self.after.pawns[color])
        return [step for step in self.before.pawns[color] if step not in left or left.remove(step)]

    @property
    def steps_taken(self):
        return sum(step % 58 for color in self.rivals for step in self.taken(color))

    def attackers(self, step):
        if self.has_hands:
            return list(dict.fromkeys(each.color for each in self.after.attackers(self.color, step)))
        return [color for color, chance in self.hits(step).items() if chance]

    def hits(self, step, color=None, position=None):
        position, color = position or self.after, color or self.color
        if not step:
            return {}
        return {
            rival: hitting_chance(to_roll(position, self.rules, rival), color, step) for rival in self.rivals
        }

    def risk(self, step, color=None, position=None):
        if self.has_hands:  # too slow to play out here, and the tests of `risk` do so
            return (position or self.after).risk(color or self.color, step)
        spared = 1
        for chance in self.hits(step, color, position).values():
            spared *= 1 - chance
        return round(1 - spared, 6)

    @cached_property
    def next_hands(self):
        """Each with its chance, and its ways to be played."""
        known, found = {}, []
        for chance, branch in hands_in(to_roll(self.after, self.rules, self.color)):
            if branch.hand not in known:
                known[branch.hand] = [way for way in ways_in(branch) if not way[0].is_pass]
            found.append((chance, known[branch.hand]))
        return found

    def chance_of(self, holds):
        """Of a next hand with such a move."""
        return sum(
            chance for chance, ways in self.next_hands if any(holds(move) for way in ways for move in way)
        )

    @property
    def freedom(self):
        return sum(chance for chance, ways in self.next_hands if len({way[0].start for way in ways}) > 1)

    def meeting(self, hunter, color, step, position=None):
        """The step on which a colour walks onto another's square, or 0."""
        square = self.after.square(color, step)
        route = [*range(1, self.finish), *[58] * self.is_shut(hunter, position)]
        steps = route if square is not None else ()
        return next((each for each in steps if self.after.square(hunter, each) == square), 0)

    def gaps(self, hunter, color, step):
        meeting = 0 if self.after.is_safe(color, step) else self.meeting(hunter, color, step)
        lap_end = max(step for step in range(self.finish) if self.on_track(step))
        lap = [58, *range(1, lap_end + 1)]
        route = lap * 2 if self.is_shut(hunter) else lap
        reach = (route[route.index(start) + 1 :][:12] for start in self.after.pawns[hunter] if start in lap)
        return [steps.index(meeting) + 1 for steps in reach if meeting in steps]

    def pursuers(self, step):
        return [gap for rival in self.rivals for gap in self.gaps(rival, self.color, step)]

    def is_near_start(self, color, step):
        is_open = 0 in self.after.pawns[color] and not self.after.is_safe(self.color, step)
        return is_open and 2 <= self.meeting(color, self.color, step) <= 7

    def passes(self, color, steps):
        def is_passed(slot, step):
            sides = ahead(self.starts[slot] or 1) < ahead(step), ahead(step) < ahead(self.ends[slot])
            return any(sides) if slot in self.rounders and self.on_track(self.ends[slot]) else all(sides)

        met = [self.meeting(self.color, color, step, self.before) for step in steps]
        return any(is_passed(slot, step) for slot in self.moved for step in met if step)

    def is_proof(self, step, pawns):
        """Whether so many pawns there, alone on the board, survive a rival's 1 from the square behind."""
        for rival in self.rivals:
            if 1 < (meeting := self.meeting(rival, self.color, step)) < 58:
                placed = {self.color: [step] * pawns, rival: [meeting - 1]}
                steps = {color: placed.get(color, []) for color in self.before.pawns}
                count = len(self.starts)
                text = [f"{c}:{','.join(map(str, [0] * (count - len(s)) + s))}" for c, s in steps.items()]
                try:
                    game = ludo.Game.from_position(f"{' '.join(text)} turn:{rival} die:1", self.rules)
                except ludo.PositionError as error:
                    return error.reason == "die_has_no_move"
                return not any(move.captures for move in game.legal_moves)
        return self.after.is_safe(self.color, step)  # No rival can walk up to that square.
