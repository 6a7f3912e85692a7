"""The recent scenes, and which of them was in view when something was said."""

from collections import deque
from dataclasses import dataclass
from weakref import WeakKeyDictionary, WeakSet

from csl_ros.interaction.events import Observation, Recollection, Utterance
from csl_ros.scene import Scene
from csl_ros.support.stamps import SECOND

MAX_SCENES = 2000


@dataclass(frozen=True, kw_only=True)
class Timing:
    """All in seconds."""

    scene_wait: float = 0.1
    """A scene and an utterance this close together may have been sent together."""

    max_scene_age: float = 3.0
    scene_history: float = 30.0

    demonstration_window: float = 10.0
    """How long after an utterance a person may begin to carry it out."""

    settle_time: float = 1.0
    hold_time: float = 3.0
    """An object that stays this long in the hand, or out of view, has been taken."""

    answer_timeout: float = 20.0

    pointing_time: float = 15.0
    """How long before an utterance a click may come, and go with it."""

    context_time: float = 120.0
    """How long "it" and "again" can refer to the last utterance."""

    memory_time: float = 30.0
    """How long a thing that is out of view is taken to be where it was."""


class SceneHistory:
    def __init__(self, timing: Timing) -> None:
        self._wait = round(timing.scene_wait * SECOND)
        self._max_age = round(timing.max_scene_age * SECOND)
        self._span = round(max(timing.scene_history, timing.max_scene_age) * SECOND)
        self._observations: deque[Observation] = deque(maxlen=MAX_SCENES)
        self._spoken_of: WeakSet[Observation] = WeakSet()
        self.recalled: WeakKeyDictionary[Observation, Recollection] = WeakKeyDictionary()
        self._why_empty = "no scene has arrived"

    def __len__(self) -> int:
        return len(self._observations)

    def add(self, observation: Observation) -> None:
        self._observations.append(observation)
        while observation.received - self._observations[0].received > self._span:
            self._observations.popleft()

    def scene_of(self, observation: Observation) -> Scene | None:
        """With what was then remembered."""
        recalled = self.recalled.get(observation)
        return recalled.scene if recalled else observation.scene

    def clear(self, reason: str) -> None:
        self._observations.clear()
        self._why_empty = reason

    def claim_companion(self, utterance: Utterance) -> Observation | None:
        """A scene from the same moment that no other utterance has had.

        Two topics keep no order between them, so a scene that was sent just ahead of its
        utterance may come just behind. The scene before it is then one already spoken of.
        """
        for candidate in self._neighbours(utterance):
            if (
                candidate is not None
                and candidate not in self._spoken_of
                and abs(_lead(candidate, utterance)) <= self._wait
                and self._is_fresh(candidate, utterance)
            ):
                self._spoken_of.add(candidate)
                return candidate
        return None

    def in_view(self, utterance: Utterance) -> Observation | None:
        """The last scene before the utterance, else one from just after it. Never a stale one."""
        before, after = self._neighbours(utterance)
        if before is not None and self._is_fresh(before, utterance):
            return before
        if after is not None and -_lead(after, utterance) <= self._wait:
            return after if self._is_fresh(after, utterance) else None
        return None

    def before(self, observation: Observation, span: int) -> list[Scene]:
        """The scenes that arrived within `span` before one."""
        earlier = (
            each for each in self._observations if 0 < observation.received - each.received <= span
        )
        return [scene for each in earlier if (scene := self.scene_of(each)) is not None]

    def claim_in_view(self, utterance: Utterance) -> Observation | None:
        observation = self.in_view(utterance)
        if observation is not None:
            self._spoken_of.add(observation)
        return observation

    def why_none_in_view(self, utterance: Utterance) -> str:
        before, after = self._neighbours(utterance)
        nearest = before or after
        if nearest is None:
            return self._why_empty
        age = _age(nearest, utterance) / SECOND
        gap = f"{age:.1f} s old" if age > 0 else f"from {-age:.1f} s later"
        return f"the nearest scene is {gap}; check perception, its clock and use_sim_time"

    def _is_fresh(self, observation: Observation, utterance: Utterance) -> bool:
        return _age(observation, utterance) <= self._max_age

    def _neighbours(self, utterance: Utterance) -> tuple[Observation | None, Observation | None]:
        """The last scene before it and the first after it. Arrival decides between equal times."""
        before = after = None
        for each in reversed(self._observations):
            lead = _lead(each, utterance)
            if lead < 0:
                if after is None or lead >= _lead(after, utterance):
                    after = each
            elif before is None or lead < _lead(before, utterance):
                before = each
                if utterance.stamp is None:  # the scenes are in order of arrival
                    break
        return before, after


def _lead(observation: Observation, utterance: Utterance) -> int:
    """How long before the utterance the scene came. Arrivals are compared with arrivals."""
    return utterance.time - (observation.received if utterance.stamp is None else observation.time)


def _age(observation: Observation, utterance: Utterance) -> int:
    """Neither a late delivery nor a stamp from the future makes a scene younger."""
    return max(_lead(observation, utterance), utterance.time - observation.time)
