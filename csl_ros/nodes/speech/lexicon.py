"""The speech node's copy of the words that the grounder knows."""

from typing import Any

from csl_ros.srv import Lexicon

_MOST_PAIRS, _MOST_NAMES = 300, 30


class KnownWords:
    """Never waits for the grounder, and keeps the last list while there is none."""

    def __init__(self, node: Any) -> None:
        self._client = node.create_client(Lexicon, "csl/lexicon")
        self._call: Any = None
        self.words: list[str] = []
        self.names: list[str] = []
        """Those for what has been in view, the latest first."""

        self.has_answered = False

    def refresh(self) -> None:
        if not self._client.service_is_ready():
            return
        if self._call is not None:
            self._client.remove_pending_request(self._call)
        # A rare mishearing is only a weak candidate. In the prompt, it would breed more of itself.
        request = Lexicon.Request(accepted_only=True, limit=_MOST_PAIRS, passive=True)
        self._call = self._client.call_async(request)
        self._call.add_done_callback(self._keep)

    def _keep(self, call: Any) -> None:
        if (reply := call.result()) and reply.success:
            self.words = list(dict.fromkeys(entry.word for entry in reply.entries))
            self.names = list(dict.fromkeys((*reply.in_view, *self.names)))
            self.names = [each for each in self.names if each in self.words][:_MOST_NAMES]
            self.has_answered = True
