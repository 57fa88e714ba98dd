"""The PettingZoo environment, in which every colour is an agent."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from ludo.core.color import parse_color, seat_players
from ludo.core.engine.dice import checked_seed, splitmix64
from ludo.core.errors import IllegalMoveError, SetupError
from ludo.core.game import Game
from ludo.core.old_pickles import opens_old_pickles
from ludo.core.rules import Rules, check_players, switches_of
from ludo.envs import rendering
from ludo.envs.encoding import ENCODING_VERSION, action_count
from ludo.envs.episodes import Episode, action_space, encoding_version, observation_space, observe, started


def env(
    players: int | Iterable[str] = 4, rules: str | Rules = "classic", render_mode: str | None = None
) -> "LudoAECEnv":
    """A PettingZoo AEC environment. Its agents are named by their colours."""
    return LudoAECEnv(players, rules, render_mode)


@opens_old_pickles
class LudoAECEnv(AECEnv):  # type: ignore[misc]
    """It needs no wrapper, and so it copies and pickles in mid-game as any object does."""

    metadata = rendering.METADATA | {"name": f"fair_ludo_v{ENCODING_VERSION}", "is_parallelizable": False}

    def __init__(self, players: int | Iterable[str], rules: str | Rules, render_mode: str | None) -> None:
        super().__init__()
        self._colors, self._rules = seat_players(players), Rules(rules)
        check_players(self._rules, self._colors)
        self.render_mode = rendering.checked_mode(render_mode)
        self.possible_agents = [color.value for color in self._colors]
        self.agents: list[str] = []
        self.metadata = self.metadata | {"name": f"fair_ludo_v{encoding_version(self._rules)}"}
        self.state_space = observation_space(self._colors, self._rules)
        self.observation_spaces = {
            agent: _agent_space(self.state_space, self._rules) for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: action_space(self._rules) for agent in self.possible_agents
        }
        self._seed, self._episodes_begun = checked_seed(None), 0
        self._current: Episode | None = None

    @property
    def game(self) -> Game:
        """A copy of the game, with other dice to come."""
        return started(self._current).shown()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin with the opening roll, or at `options["position"]`."""
        stream, number = (self._seed, self._episodes_begun) if seed is None else (checked_seed(seed), 0)
        dice, false_dice = splitmix64(stream, 2 * number), splitmix64(stream, 2 * number + 1)
        if options and "position" in options:
            game = Game.from_position(options["position"], self._rules, dice)
            if tuple(game.players) != self._colors:
                raise SetupError(f"the position must hold just these colours: {' '.join(self._colors)}")
        else:
            game = Game(self._colors, self._rules, dice)
        self._seed, self._episodes_begun = stream, number + 1
        self._current = Episode(game, {}, false_dice)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._hand_over(game)

    def step(self, action: Any) -> None:
        episode = started(self._current)
        if not self.agents:
            raise IllegalMoveError("the game is over: call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        episode.act(action)
        if episode.game.is_over:
            self.rewards = {color.value: episode.reward(color) for color in self._colors}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._hand_over(episode.game)

    def observe(self, agent: str) -> dict[str, Any]:
        observation, mask = observe(started(self._current).game, parse_color(agent))
        return {"observation": observation, "action_mask": mask.astype(np.int8)}

    def state(self) -> Any:
        """Nothing is hidden in Ludo, so this is what the first colour observes."""
        return observe(started(self._current).game, self._colors[0])[0]

    def render(self) -> Any:
        return rendering.rendered(self.render_mode, started(self._current).game.position)

    def close(self) -> None:
        """There is no window to close, but PettingZoo asks for this beside `render`."""

    def _hand_over(self, game: Game) -> None:
        self.agent_selection = game.turn.value
        if self.render_mode == "human":
            self.render()


def _agent_space(observations: spaces.Space[Any], rules: Rules) -> spaces.Dict:
    return spaces.Dict(
        observation=deepcopy(observations),
        action_mask=spaces.Box(0, 1, (action_count(switches_of(rules, ())),), np.int8),
    )
