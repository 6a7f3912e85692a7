"""Turns a stream of time-stamped events into situations."""

from collections import deque
from dataclasses import replace

from csl_ros.interaction.events import (
    Demonstration,
    Event,
    Observation,
    Recollection,
    Situation,
    Utterance,
)
from csl_ros.interaction.segmentation.flicker import with_flickering
from csl_ros.interaction.segmentation.memory import ObjectMemory
from csl_ros.interaction.segmentation.scene_history import SceneHistory, Timing
from csl_ros.scene import Scene
from csl_ros.support.stamps import SECOND

MAX_WAITING = 100
"""Bounds the utterances held while the clock stands still."""


class Session:
    """Pairs each utterance with the scene that was in view. It has no clock and no thread.

    Give it every event that has arrived, then poll it. Each utterance comes out exactly once.

    >>> from csl_ros.scene import Scene
    >>> session = Session()
    >>> session.add(Utterance(text="a cup", received=10), now=10)
    >>> session.poll(now=10)  # its scene may be on the way
    []
    >>> session.add(Observation(scene=Scene(), received=11), now=11)
    >>> [each.episode.scene == Scene() for each in session.poll(now=11)]
    [True]
    """

    def __init__(self, timing: Timing | None = None) -> None:
        timing = timing or Timing()
        self._wait = round(timing.scene_wait * SECOND)
        self._settle = round(timing.settle_time * SECOND)
        self._max_age = round(timing.max_scene_age * SECOND)
        self._history = SceneHistory(timing)
        self.memory = ObjectMemory(timing.memory_time)
        self._waiting: deque[tuple[Utterance, int]] = deque()
        self._ready: list[Situation] = []
        self._now = 0
        self.clock_jumps = 0
        self.owed_since: int | None = None
        """The arrival of the oldest scene that the caller has, and cannot add yet."""

    @property
    def is_waiting(self) -> bool:
        """Whether an utterance is held back for a scene that may still come."""
        return bool(self._waiting)

    @property
    def is_owed_a_scene(self) -> bool:
        """Whether the next utterance waits for a scene that arrived in time for it."""
        owed = self.owed_since
        return owed is not None and self.is_waiting and owed <= self._waiting[0][1]

    def add(self, event: Event, *, now: int) -> None:
        self._follow_clock(now)
        match event:
            case Observation():
                self._history.add(event)
                self._recall(event)
            case Utterance():
                self._waiting.append((event, now + self._wait))
            case Demonstration():
                self._ready.append(Situation(**vars(event), demonstrated=True))

    def poll(self, *, now: int) -> list[Situation]:
        """The situations that are complete by now. Utterances keep their order."""
        self._follow_clock(now)
        self._release(patient=True)
        return self._take_ready()

    def flush(self) -> list[Situation]:
        """All situations, without waiting any longer for scenes."""
        self._release(patient=False)
        return self._take_ready()

    def in_view(self, utterance: Utterance) -> Observation | None:
        """The usable scene for a side question, which leaves the pairing as it is."""
        self._follow_clock(utterance.received)
        observation = self._history.in_view(utterance)
        if observation is None or observation.scene is None:
            return None
        scene = self._history.scene_of(observation)
        return observation if scene is observation.scene else replace(observation, scene=scene)

    def with_flickering(self, observation: Observation) -> Scene | None:
        """Its scene with the objects that were there a moment before, if it lacks any."""
        recent = self._history.before(observation, self._settle)
        scene = self._history.scene_of(observation)
        return scene and with_flickering(scene, recent)

    def forget_scenes(self, reason: str) -> None:
        self._history.clear(reason)
        self.memory.clear()

    def _recall(self, seen: Observation) -> None:
        if seen.scene and (scene := self.memory.see(seen.scene, seen.received)) is not seen.scene:
            fresh = seen.received - self._max_age
            stale = frozenset(each.thing.id for each in self.memory.unseen if each.seen_at < fresh)
            self._history.recalled[seen] = Recollection(scene, stale)

    def _follow_clock(self, now: int) -> None:
        # A bag has looped or a simulation was reset: the scenes kept belong to another past.
        if now < self._now:
            self._release(patient=False)
            self.forget_scenes("no scene has arrived since the clock jumped back")
            self.clock_jumps += 1
        self._now = now

    def _release(self, *, patient: bool) -> None:
        while self._waiting:
            utterance, deadline = self._waiting[0]
            observation = self._history.claim_companion(utterance)
            may_come = self._now < deadline or self.is_owed_a_scene
            if observation is None and patient and may_come and len(self._waiting) <= MAX_WAITING:
                return
            self._waiting.popleft()
            observation = observation or self._history.claim_in_view(utterance)
            self._ready.append(self._situation(utterance, observation))

    def _situation(self, utterance: Utterance, observation: Observation | None) -> Situation:
        if observation is None:
            reason = self._history.why_none_in_view(utterance)
            return Situation(utterance=utterance, unpaired=reason)
        if observation.scene is None:
            return Situation(utterance=utterance, unpaired="its scene was refused")
        recalled = self._history.recalled.get(observation)
        return Situation(utterance=utterance, observation=observation, recalled=recalled)

    def _take_ready(self) -> list[Situation]:
        ready, self._ready = self._ready, []
        return ready
