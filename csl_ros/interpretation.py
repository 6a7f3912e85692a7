"""What the grounder makes of an utterance."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from csl_ros.frame import Entity, Frame
from csl_ros.notation import format_entity, format_frame
from csl_ros.scene import Point


class Status(str, Enum):
    """A robot acts only on `OK`."""

    OK = "ok"
    AMBIGUOUS = "ambiguous"
    NO_REFERENT = "no_referent"
    UNKNOWN_WORDS = "unknown_words"
    NOT_UNDERSTOOD = "not_understood"


@dataclass(frozen=True)
class Goal:
    """Where an object's centre comes to rest. `position` is None if it ends up held."""

    object: str
    position: Point | None

    def to_json(self) -> dict[str, Any]:
        return {"object": self.object, "position": self.position and list(self.position)}


@dataclass(frozen=True, kw_only=True)
class Interpretation:
    """The best frame for an utterance, whatever its status, and what it names in the scene."""

    text: str
    frame: Frame
    status: Status
    confidence: float
    unknown_words: tuple[str, ...] = ()
    referents: Mapping[Entity, tuple[str, ...]] = field(default_factory=dict, hash=False)
    goal: Goal | None = None
    question: str = ""
    unclear: Entity | None = None
    """The entity that names nothing in the scene, or several things."""

    unclear_words: str = ""
    """The speaker's words for it, from which a question can be built."""

    @classmethod
    def empty(cls, text: str) -> "Interpretation":
        """For an utterance of which nothing is made."""
        return cls(text=text, frame=Frame(), status=Status.NOT_UNDERSTOOD, confidence=0.0)

    def to_json(self) -> dict[str, Any]:
        """The line that `csl parse --json` prints."""
        return {
            "text": self.text,
            "frame": format_frame(self.frame),
            "status": self.status.value,
            "confidence": self.confidence,
            "unknown_words": list(self.unknown_words),
            "referents": {format_entity(each): list(ids) for each, ids in self.referents.items()},
            "goal": self.goal and self.goal.to_json(),
            "question": self.question,
        }
