"""The Gymnasium environment: one agent against bots."""

from collections.abc import Iterable
from typing import Any

import gymnasium

from ludo import bots
from ludo.compiled.schedule import bot_seed, scheduled_game, seatings
from ludo.core.color import Color
from ludo.core.engine.dice import checked_seed
from ludo.core.errors import IllegalMoveError
from ludo.core.game import Game, switches_in
from ludo.core.old_pickles import opens_old_pickles
from ludo.core.rules import Rules
from ludo.envs import rendering
from ludo.envs.encoding import action_count, episode_start, first_action
from ludo.envs.episodes import (
    Episode,
    Mask,
    Observation,
    OwnOpponent,
    action_space,
    actions_of,
    checked_action,
    checked_opponents,
    observation_space,
    observe,
    started,
)


@opens_old_pickles
class LudoEnv(gymnasium.Env[Observation, Any]):
    """Each episode is a game against one to five bots, with the seats and the first turn drawn afresh."""

    metadata = dict(rendering.METADATA)  # noqa: RUF012

    def __init__(
        self,
        opponents: Iterable[str | bots.Bot] = ("random", "random", "random"),
        rules: str | Rules = "classic",
        render_mode: str | None = None,
    ) -> None:
        self._rules = Rules(rules)
        self._opponents = checked_opponents(opponents, self._rules)
        self.render_mode = rendering.checked_mode(render_mode)
        self.observation_space = observation_space(len(self._opponents) + 1, self._rules)
        self.action_space = action_space(self._rules)
        self._seed, self._episodes_begun = checked_seed(None), 0
        self._current: Episode | None = None
        self._color = Color.RED
        self._is_terminated = False

    @property
    def color(self) -> Color:
        """The agent's, in this episode."""
        started(self._current)
        return self._color

    @property
    def game(self) -> Game:
        """A copy of the game, with other dice to come."""
        return started(self._current).shown()

    def action_masks(self) -> Mask:
        """Which actions are legal now."""
        return observe(started(self._current).game, self._color)[1]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None:
            self._seed, self._episodes_begun = checked_seed(seed), 0
        self._current = None
        count = len(self._opponents) + 1
        run_seed, number = episode_start(self._seed, self._episodes_begun, len(seatings(count, self._rules)))
        self._episodes_begun += 1
        game, players = scheduled_game(self._rules, count, run_seed, number)
        rivals = {}
        for color, player in players.items():
            if player == 0:
                self._color = color
                continue
            bot, its_seed = self._opponents[player - 1], bot_seed(run_seed, number, player)
            rivals[color] = bots.get(bot, its_seed) if isinstance(bot, str) else OwnOpponent(bot, its_seed)
        # The agent's place in the line-up has a seed that nothing else uses.
        self._current = Episode(game, rivals, false_dice=bot_seed(run_seed, number, 0))
        self._is_terminated = False
        return self._look(self._current, is_illegal=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """A masked action is replaced by the first legal one, and flagged in `info["illegal_action"]`."""
        episode = started(self._current)
        if self._is_terminated:
            raise IllegalMoveError("the episode is over: call reset()")
        wanted, actions = (
            checked_action(action, action_count(switches_in(episode.game))),
            actions_of(episode.game),
        )
        is_illegal = not actions >> wanted & 1
        # If an opponent raises an exception, the episode cannot go on.
        self._is_terminated = True
        episode.act(first_action(actions) if is_illegal else wanted)
        self._is_terminated = episode.game.is_over
        observation, info = self._look(episode, is_illegal)
        return observation, episode.reward(self._color), self._is_terminated, False, info

    def render(self) -> Any:
        return rendering.rendered(self.render_mode, started(self._current).game.position)

    def _look(self, episode: Episode, is_illegal: bool) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, mask = observe(episode.game, self._color)
        return observation, {
            "action_mask": mask.astype("int8"),
            "illegal_action": is_illegal,
            "rolls": episode.rolls,
        }
