"""One utterance with whatever was seen or annotated along with it."""

from collections.abc import Collection
from dataclasses import dataclass

from csl_ros.frame import Frame
from csl_ros.scene import Scene


@dataclass(frozen=True, kw_only=True)
class Episode:
    """`after` is the scene once the person has done what was said."""

    text: str
    scene: Scene | None = None
    after: Scene | None = None
    frame: Frame | None = None

    def keeping(self, fields: Collection[str]) -> "Episode":
        """With its text, and only those of its other fields."""
        return Episode(text=self.text, **{name: getattr(self, name) for name in fields})
