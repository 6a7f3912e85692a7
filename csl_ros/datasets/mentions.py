"""Descriptions as Oota et al. (2022) see them: objects, each with a colour and a place."""

from random import Random
from typing import NamedTuple

from csl_ros.episode import Episode
from csl_ros.frame import Attribute, Entity, Frame
from csl_ros.scene import TYPE, Scene, SceneObject


class Mention(NamedTuple):
    """Whatever was not said is empty."""

    object: str = ""
    color: str = ""
    place: str = ""


class Vocabulary(NamedTuple):
    objects: tuple[str, ...]
    colors: tuple[str, ...]
    places: tuple[str, ...]

    def filled(self, mention: Mention, random: Random) -> Mention:
        """What is seen has a value for all that was left unsaid."""
        return Mention(*(a or random.choice(b) for a, b in zip(mention, self, strict=True)))


class Pair(NamedTuple):
    text: str
    said: tuple[Mention, ...]
    seen: tuple[Mention, ...]
    """In order of mention, with noise: the paper's teacher."""

    def episode(self) -> Episode:
        """The scene is sorted by name, so it does not give away the order of mention."""
        objects = tuple(
            SceneObject(id=f"o{at}", attributes={TYPE: thing, "color": color, "place": place})
            for at, (thing, color, place) in enumerate(sorted(self.seen), start=1)
        )
        entities = tuple(Entity(each.object, at) for at, each in enumerate(self.said, start=1))
        attributes = tuple(
            Attribute(label, entity)
            for entity, mention in zip(entities, self.said, strict=True)
            for label in filter(None, mention[1:])
        )
        frame = Frame(entities=entities, attributes=attributes)
        return Episode(text=self.text, scene=Scene(objects=objects), frame=frame)
