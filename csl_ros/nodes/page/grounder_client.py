"""The grounder's services, for threads other than the one that spins the node."""

import json
import threading
from typing import Any

from csl_ros.episode import Episode
from csl_ros.errors import CslError
from csl_ros.nodes.common.topics import BUILD
from csl_ros.report.views import View
from csl_ros.srv import Explain, Meaning, Summary, Teach
from csl_ros.storage.scene_json import scene_from_json

_PATIENCE_SECONDS = 10.0


class GrounderClient:
    """A refusal or a silence raises `CslError`."""

    def __init__(self, node: Any) -> None:
        kinds = {
            "summary": Summary,
            "explain": Explain,
            "teach": Teach,
            "define": Meaning,
            "forget": Meaning,
        }
        self._clients = {name: node.create_client(kinds[name], f"csl/{name}") for name in kinds}

    def summary(self, *, with_lexicon: bool) -> View:
        return json.loads(self._call("summary", with_lexicon=with_lexicon).json)

    def explain(self, text: str, command_id: str) -> View:
        return json.loads(self._call("explain", text=text, command_id=command_id).json)

    def teach(self, text: str, frame: str, scene: View | None) -> None:
        seen = None if scene is None else scene_from_json(scene, "scene")
        lesson = BUILD.demonstration(Episode(text=text, scene=seen))
        lesson.frame = frame  # only the grounder knows its action labels
        self._call("teach", demonstration=lesson)

    def define(self, word: str, concept: str) -> None:
        self._call("define", word=word, concept_name=concept)

    def forget(self, word: str, concept: str) -> None:
        self._call("forget", word=word, concept_name=concept)

    def _call(self, name: str, **fields: Any) -> Any:
        client, answered = self._clients[name], threading.Event()
        if not client.service_is_ready():
            raise CslError(f"no grounder offers csl/{name}; is one running in this namespace?")
        call = client.call_async(client.srv_type.Request(**fields))
        call.add_done_callback(lambda _: answered.set())
        if not answered.wait(_PATIENCE_SECONDS):
            client.remove_pending_request(call)
            raise CslError(f"the grounder has not answered csl/{name} in {_PATIENCE_SECONDS:g} s")
        if not (reply := call.result()).success:
            raise CslError(reply.message)
        return reply
