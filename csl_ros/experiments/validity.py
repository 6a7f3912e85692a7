"""The valid representation of Oota et al. (2022), section 3.8, for frames."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from csl_ros.frame import Action, Entity, Frame, Predicate, Relation
from csl_ros.scene import Scene
from csl_ros.world.reference import Resolver
from csl_ros.world.world import World


def is_valid(frame: Frame, annotation: Frame, scene: Scene | None) -> bool:
    """Whether a frame holds all that was said, and adds nothing false.

    It must have every entity and predicate of the annotation, in the same order of mention, and
    no other action. Each entity that it adds, or says more about, must fit something in the
    scene. With no scene, such additions are taken on trust, as the paper takes them.

    >>> from csl_ros.notation import parse_frame
    >>> is_valid(parse_frame("cup_1; red(key_2)"), parse_frame("key_1"), None)
    True
    """
    for counterparts in _pairings(annotation, frame):
        said = {_renamed(each, counterparts) for each in annotation.predicates}
        added = set(frame.predicates) - said
        if not said <= set(frame.predicates) or any(isinstance(each, Action) for each in added):
            continue
        embellished = set(frame.entities).difference(counterparts.values())
        embellished.update(each.subject for each in frame.relations if each in added)
        embellished.update(each.entity for each in frame.attributes if each in added)
        if scene is None or all(Resolver(World(scene), frame).resolve(e) for e in embellished):
            return True
    return False


def _pairings(annotation: Frame, frame: Frame) -> Iterator[dict[Entity, Entity]]:
    """An added entity shifts the numbers of those after it, so only types and order must match."""
    types = [entity.type for entity in annotation.entities]
    candidates = [entity for entity in frame.entities if entity.type in types]
    for chosen in combinations(candidates, len(types)):
        if [entity.type for entity in chosen] == types:
            yield dict(zip(annotation.entities, chosen, strict=True))


def _renamed(predicate: Predicate, names: Mapping[Entity, Entity]) -> Predicate:
    if isinstance(predicate, Action):
        target = predicate.target and names[predicate.target]
        return replace(predicate, theme=names[predicate.theme], target=target)
    if isinstance(predicate, Relation):
        landmark = predicate.landmark and names[predicate.landmark]
        return replace(predicate, subject=names[predicate.subject], landmark=landmark)
    return replace(predicate, entity=names[predicate.entity])
