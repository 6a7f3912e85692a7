"""An ambiguous command that waits for the answer to "which one?"."""

from typing import NamedTuple

from csl_ros.context import Context
from csl_ros.interaction.dialogue.mode import is_understood_command
from csl_ros.interaction.events import Situation
from csl_ros.interaction.listener import Listener
from csl_ros.interaction.segmentation.sighting import Sighting
from csl_ros.interpretation import Interpretation, Status
from csl_ros.scene import Scene
from csl_ros.support.stamps import SECOND
from csl_ros.world.world import World


class _Pending(NamedTuple):
    command_id: str
    meaning: Interpretation
    scene: Scene
    deadline: int
    speaker: str
    context: Context | None


class OpenQuestion:
    def __init__(self, listener: Listener, timeout: float) -> None:
        self._listener = listener
        self._timeout = round(timeout * SECOND)
        self._pending: _Pending | None = None
        self.context: Context | None = None
        """That of the command which was last completed."""

    def ask_if_ambiguous(
        self,
        command_id: str,
        situation: Situation,
        meaning: Interpretation,
        context: Context | None = None,
    ) -> None:
        scene = situation.episode.scene
        is_ambiguous = meaning.status is Status.AMBIGUOUS and meaning.unclear is not None
        if is_ambiguous and meaning.frame.actions and scene and not situation.demonstrated:
            deadline = situation.utterance.received + self._timeout
            self._pending = _Pending(
                command_id, meaning, scene, deadline, situation.utterance.speaker, context
            )

    def open_at(self, now: int) -> str:
        pending = self._pending
        return pending.command_id if pending and now <= pending.deadline else ""

    def drop(self) -> None:
        self._pending = None

    def answer(
        self, situation: Situation, alone: Interpretation
    ) -> tuple[str, Interpretation] | None:
        """The command's id and its completed meaning, if the utterance is the answer.

        `alone` is what the utterance means by itself. One that is no answer ends the wait.
        Another person cannot answer, and ends it only with a command of their own.
        """
        pending, scene, text = self._pending, situation.episode.scene, situation.utterance.text
        if pending is None or situation.demonstrated or self._listener.is_only_fillers(text):
            return None
        if len({pending.speaker, situation.utterance.speaker} - {""}) > 1:
            if is_understood_command(alone):
                self._pending = None
            return None
        self._pending = None
        if (
            scene is None
            or situation.utterance.received > pending.deadline
            or (_is_command(alone) and self._listener.names_an_action(text))
            or Sighting(World(pending.scene), scene).is_unrelated
        ):
            return None
        completed = self._listener.complete(pending.meaning, text, scene, pending.context)
        is_unclear = completed.status not in (Status.OK, Status.AMBIGUOUS)
        # A bare noun phrase that fits no answer must not be carried out as a command instead.
        if not completed.frame and not _is_command(alone):
            return None
        if is_unclear and not self._listener.forbids(text):
            self._pending = pending  # for another try
        self.context = pending.context
        return pending.command_id, completed


def _is_command(meaning: Interpretation) -> bool:
    understood = (Status.OK, Status.AMBIGUOUS, Status.NO_REFERENT)
    return bool(meaning.frame.actions) and meaning.status in understood
