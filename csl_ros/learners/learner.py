"""What every learner does. A `Grounder` checks the input before a learner sees it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from csl_ros.explanation import Explanation
from csl_ros.frame import Frame
from csl_ros.interpretation import Interpretation, Status
from csl_ros.lexicon import LexiconEntry
from csl_ros.scene import Scene
from csl_ros.settings import Settings
from csl_ros.storage import ModelData
from csl_ros.text import Token

Tokens = Sequence[Token]


class Learner(ABC):
    @abstractmethod
    def __init__(self, settings: Settings, stored: ModelData | None = None) -> None:
        """New, or as `snapshot` left it."""

    @property
    @abstractmethod
    def vocabulary_size(self) -> int: ...

    @abstractmethod
    def learn(
        self, tokens: Tokens, scene: Scene | None, after: Scene | None, frame: Frame
    ) -> Frame:
        """The frame or the scene is not empty."""

    @abstractmethod
    def explain(self, text: str, tokens: Tokens, scene: Scene | None) -> Explanation: ...

    @abstractmethod
    def snapshot(self) -> ModelData: ...

    def parse(self, text: str, tokens: Tokens, scene: Scene | None) -> Interpretation:
        return self.explain(text, tokens, scene).interpretation

    def complete(
        self,
        pending: Interpretation,  # noqa: ARG002
        answer: str,
        tokens: Tokens,  # noqa: ARG002
        scene: Scene,  # noqa: ARG002
    ) -> Interpretation:
        """A learner that cannot read answers takes none."""
        return Interpretation(
            text=answer, frame=Frame(), status=Status.NOT_UNDERSTOOD, confidence=0
        )

    def lexicon(self) -> list[LexiconEntry]:
        return []
