"""What could truly be said about the things in a world."""

from collections.abc import Iterator

from csl_ros.grounding import geometry as geo
from csl_ros.grounding import relations
from csl_ros.grounding.world import Thing, World
from csl_ros.lexicon.concept import Concept, Kind, concept

Link = tuple[str, Thing]

_NEAR_RELATIONS = (geo.ABOVE, geo.WITHIN, geo.ADJACENT, geo.LEFT, geo.RIGHT, geo.FRONT, geo.BACK)


def names(thing: Thing) -> list[Concept]:
    """Its type and perceived attributes."""
    attributes = [concept(Kind.ATTRIBUTE, label) for label in sorted(thing.labels)]
    return [concept(Kind.TYPE, thing.type), *attributes]


def rivals(world: World, thing: Thing, lifted: Thing | None = None) -> list[Thing]:
    """The things that a listener could take for it: those most like it that are in the open."""
    alike = [
        each
        for each in world.of_type(thing.type)
        if each.x is not None
        and each.members
        and not relations.overlaps(each, thing)
        and each is not lifted
        and world.is_clear(each) == world.is_clear(thing)
    ]
    return [each for each in alike if each.labels == thing.labels] or (
        alike if len(alike) < 4 else []
    )


def traits(world: World, thing: Thing, lifted: Thing | None = None) -> list[Concept]:
    """Its names, and the spatial attributes that set it apart from its rivals."""
    found = names(thing)
    if not thing.members or thing.x is None or not (others := rivals(world, thing, lifted)):
        return found
    labels = []
    if len(thing.members) == 1 and relations.stands_alone(world, thing):
        labels.append(geo.INDIVIDUAL)
    sideways = [relations.offset(world, thing, other)[1] for other in others]
    if min(sideways) > 0.5:
        labels.append(geo.LEFTMOST)
    if max(sideways) < -0.5:
        labels.append(geo.RIGHTMOST)
    if lifted is not None and _is_nearest(world, thing, others, lifted):
        labels.append(geo.NEAREST)
    return found + [concept(Kind.ATTRIBUTE, label) for label in labels]


def _is_nearest(world: World, thing: Thing, others: list[Thing], mark: Thing) -> bool:
    gap = relations.distance(world, thing, mark)
    return all(gap + 0.2 < relations.distance(world, other, mark) for other in others)


def links(world: World, thing: Thing) -> Iterator[Link]:
    """The relations in which it stands exactly, to objects, piles and places."""
    if not thing.members:
        return
    for label, pairs in world.supplied.items():
        yield from ((label, world.objects[b]) for a, b in sorted(pairs) if a == thing.members[0])
    if thing.x is None or thing.members[0] in world.held:
        return
    for place in world.places:
        for label in (geo.WITHIN, geo.ABOVE):
            if place.type != geo.ROBOT and relations.relation_fit(world, thing, label, place) == 0:
                yield label, place
    for other in (*world.objects, *world.piles):
        if other.x is None or relations.distance(world, thing, other) > 1.6:
            continue
        beside = world.is_clear(other) and len(other.members) == 1
        for label in _NEAR_RELATIONS if beside else _NEAR_RELATIONS[:2]:
            if relations.relation_fit(world, thing, label, other) == relations.EXACT:
                yield label, other


def nearest_links(world: World, thing: Thing, lifted: Thing | None = None) -> Iterator[Link]:
    """The places to which it is nearer than its rivals are."""
    if thing.members and thing.x is not None and (others := rivals(world, thing, lifted)):
        for place in world.places:
            if place.type != geo.BOARD and _is_nearest(world, thing, others, place):
                yield geo.NEAREST, place
