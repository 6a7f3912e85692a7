"""The active grounder's topics: hear, answer, then learn."""

from collections.abc import Callable
from typing import Any

from rclpy.clock import Clock, ClockType

from csl_ros.interaction import Mode, Observation, Session, Situation, Utterance
from csl_ros.interpretation import Interpretation
from csl_ros.nodes.inputs import Inputs
from csl_ros.nodes.model_keeper import ModelKeeper
from csl_ros.nodes.parameter_sets import GrounderParameters
from csl_ros.nodes.parameters import Parameters
from csl_ros.nodes.tally import Tally
from csl_ros.nodes.topics import BUILD


class Conversation:
    def __init__(
        self,
        node: Any,
        *,
        keeper: ModelKeeper,
        parameters: Parameters[GrounderParameters],
        tally: Tally,
        publish: Callable[[Any], None],
    ) -> None:
        self._node = node
        self._keeper = keeper
        self._parameters = parameters
        self._tally = tally
        self._publish = publish
        self.session = Session(parameters.values.timing)
        self.inputs = Inputs(
            node, self.session, tally, lambda: keeper.grounder.settings.action_labels, self._poll
        )
        # On the steady clock, so that a paused simulation does not hold an utterance for ever.
        self._patience = node.create_timer(
            parameters.values.scene_wait, self._flush, clock=Clock(clock_type=ClockType.STEADY_TIME)
        )
        self._patience.cancel()
        self._utterances_timed = tally.counts["utterances"]

    def in_view(self, utterance: Utterance) -> Observation | None:
        self.inputs.take_scenes()
        return self.session.in_view(utterance)

    def close(self) -> None:
        self._flush()
        self.inputs.close()
        self._node.destroy_timer(self._patience)

    def _poll(self) -> None:
        self.inputs.take_scenes()
        situations = self.session.poll(now=self._node.get_clock().now().nanoseconds)
        heard = self._tally.counts["utterances"]
        if not self.session.is_waiting:
            self._patience.cancel()
        elif heard != self._utterances_timed:
            self._patience.reset()
        self._utterances_timed = heard
        self._respond(situations)

    def _flush(self) -> None:
        self._patience.cancel()
        self.inputs.take_scenes()
        self._respond(self.session.flush())

    def _respond(self, situations: list[Situation]) -> None:
        if not situations:
            return
        values = self._parameters.values
        lessons = []
        for situation in situations:
            with self._tally.refusing(f"the utterance {situation.utterance.text!r:.60}"):
                meaning = self._answer(situation, values)
                if values.learning and Mode(values.mode).learns_from(situation, meaning):
                    lessons.append(situation.episode)
        for lesson in lessons:
            with self._tally.refusing(f"the lesson {lesson.text!r:.60}"):
                self._keeper.grounder.learn(
                    lesson.text, scene=lesson.scene, after=lesson.after, frame=lesson.frame
                )

    def _answer(self, situation: Situation, values: GrounderParameters) -> Interpretation:
        episode = situation.episode
        meaning = self._keeper.grounder.parse(episode.text, episode.scene)
        self._publish(
            BUILD.frame(
                meaning,
                situation.utterance,
                situation.observation,
                actionable=Mode(values.mode).acts_on(situation, meaning),
                valid_for=values.frame_lifetime,
            )
        )
        self._tally.counts["frames"] += 1
        if situation.unpaired:
            self._tally.fault(
                "unpaired", f"no scene for {episode.text!r:.60}: {situation.unpaired}"
            )
        return meaning
