"""The configured grounder's services."""

from collections.abc import Callable
from functools import partial
from typing import Any

from std_srvs.srv import Trigger

from csl_ros import snapshots
from csl_ros.errors import InputError
from csl_ros.grounder import Grounder
from csl_ros.interaction import Utterance, from_messages
from csl_ros.interaction.backlog import Backlog
from csl_ros.msg import LexiconEntry
from csl_ros.nodes.conversation import Conversation
from csl_ros.nodes.parameter_sets import GrounderParameters
from csl_ros.nodes.parameters import Parameters
from csl_ros.nodes.tally import Tally
from csl_ros.nodes.topics import BUILD
from csl_ros.notation import format_frame
from csl_ros.srv import Lexicon, Parse, Teach


class Services:
    def __init__(
        self,
        node: Any,
        *,
        backlog: Backlog,
        parameters: Parameters[GrounderParameters],
        tally: Tally,
        conversation: Callable[[], Conversation | None],
    ) -> None:
        self._node = node
        self._backlog, self._keeper = backlog, backlog.keeper
        self._parameters = parameters
        self._tally = tally
        self._conversation = conversation
        self._services = [
            node.create_service(kind, name, partial(self._serve, name, handle))
            for kind, name, handle in (
                (Parse, "csl/parse", self._parse),
                (Teach, "csl/teach", self._teach),
                (Lexicon, "csl/lexicon", self._lexicon),
                (Trigger, "csl/save", self._save),
                (Trigger, "csl/reset", self._reset),
                (Trigger, "csl/snapshot", self._snapshot),
                (Trigger, "csl/rollback", self._rollback),
            )
        ]

    def close(self) -> None:
        for service in self._services:
            self._node.destroy_service(service)

    def _serve(
        self, name: str, handle: Callable[[Any, Any], None], request: Any, response: Any
    ) -> Any:
        try:
            if conversation := self._conversation():
                conversation.catch_up()
            handle(request, response)
            response.success = True
        except Exception as error:  # noqa: BLE001  # the caller is told, and the node carries on
            self._tally.refuse(f"a call of {name}", error)
            response.message = str(error)
        return response

    def _parse(self, request: Any, response: Any) -> None:
        utterance = Utterance(text=request.text, received=self._now())
        observation = None
        if from_messages.is_given(request.scene, request.has_scene):
            observation = from_messages.read_observation(request.scene, utterance.received)
        elif request.use_live_scene:
            conversation = self._conversation()
            observation = conversation.in_view(utterance) if conversation else None
            if observation is None:
                response.message = "parsed without a scene: there is no fresh one"
        scene = observation.scene if observation else None
        response.frame = BUILD.frame(
            self._backlog.listener.parse(request.text, scene),
            utterance,
            observation,
            actionable=False,
            valid_for=self._parameters.values.frame_lifetime,
        )

    def _teach(self, request: Any, response: Any) -> None:
        grounder = self._keeper.grounder
        response.pairs_learned = grounder.pairs_learned
        if not self._parameters.values.learning:
            raise InputError("the parameter learning is false")
        lesson = from_messages.read_demonstration(
            request.demonstration, self._now(), grounder.settings.action_labels
        ).episode
        if lesson.scene is None and lesson.frame is None:
            raise InputError("a lesson needs a scene or a frame")
        response.notation = format_frame(self._backlog.teach(lesson))
        response.pairs_learned = grounder.pairs_learned

    def _lexicon(self, request: Any, response: Any) -> None:
        word = request.word.strip().casefold()
        entries = [
            entry
            for entry in self._keeper.grounder.lexicon()
            if word in ("", entry.word.casefold()) and (entry.accepted or not request.accepted_only)
        ]
        response.entries = [
            LexiconEntry(
                word=entry.word,
                concept_name=entry.concept,
                strength=float(entry.strength),
                accepted=bool(entry.accepted),
            )
            for entry in entries[: request.limit or None]
        ]

    def _save(self, _request: Any, response: Any) -> None:
        response.message = f"saved in {self._keeper.save()}"

    def _reset(self, _request: Any, response: Any) -> None:
        fresh = Grounder(self._parameters.values.settings)
        self._replace(fresh, "reset", "started a new model", response)

    def _snapshot(self, _request: Any, response: Any) -> None:
        directory = self._keeper.require_directory()
        self._backlog.finish()
        response.message = f"the snapshot is in {snapshots.keep(self._keeper.grounder, directory)}"

    def _rollback(self, _request: Any, response: Any) -> None:
        source = snapshots.latest(self._keeper.require_directory())
        self._replace(Grounder.load(source), "rollback", f"went back to {source}", response)

    def _replace(self, grounder: Grounder, occasion: str, done: str, response: Any) -> None:
        self._backlog.finish()
        copy = self._keeper.replace(grounder, occasion)
        self._backlog.listener.grounder = grounder
        if conversation := self._conversation():
            conversation.dialogue.drop_question()
        response.message = done + (f"; the old one is in {copy}" if copy else "")
        self._node.get_logger().info(response.message)

    def _now(self) -> int:
        return self._node.get_clock().now().nanoseconds
