"""whisper_ros starts with its voice detector off, and hears nothing until it is switched on."""

from typing import Any

from std_srvs.srv import SetBool

from csl_ros.nodes.common.runtime import steady_timer

ENABLE_VAD = "/whisper/enable_vad"
_CHECK_SECONDS = 0.5


class VadSwitch:
    """Switches it on once for each start of whisper_ros, so that another node may still mute it."""

    def __init__(self, node: Any, transcription_topic: str) -> None:
        self._node, self._topic = node, transcription_topic
        self._client = node.create_client(SetBool, ENABLE_VAD)
        self._call: Any = None
        self._publishers: set[bytes] = set()
        self._is_on = False
        steady_timer(node, _CHECK_SECONDS, self._check)

    def _check(self) -> None:
        # A killed process stays in the graph for a while, so a restart shows as a new publisher.
        found = self._node.get_publishers_info_by_topic(self._topic)
        publishers, known = {bytes(each.endpoint_gid) for each in found}, self._publishers
        self._publishers = publishers
        is_ready = self._client.service_is_ready()
        self._is_on &= is_ready and publishers <= known
        if is_ready and not self._is_on:
            if self._call is not None:
                self._client.remove_pending_request(self._call)
            self._call = self._client.call_async(SetBool.Request(data=True))
            self._call.add_done_callback(self._on_reply)

    def _on_reply(self, call: Any) -> None:
        if (reply := call.result()) is None:
            return
        self._is_on = reply.success
        if reply.success:
            self._node.get_logger().info("switched on the voice detector of whisper_ros")
        else:
            refusal = f"whisper_ros keeps its voice detector off: {reply.message}"
            self._node.get_logger().warning(refusal, throttle_duration_sec=10)
