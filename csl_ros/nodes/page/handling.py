"""What a person does to a thing on the page, as the scene that it leads to."""

from collections.abc import Collection, Mapping

from csl_ros.errors import InputError
from csl_ros.interaction.dialogue import guide
from csl_ros.scene import TYPE, Scene
from csl_ros.storage.json_values import as_numbers, as_text
from csl_ros.world.actions import changed
from csl_ros.world.world import World


def handled(scene: Scene, act: Mapping[str, object], containers: Collection[str]) -> Scene:
    """`act` has the `object`, and either an `attribute` and its `value`, or a `way` and an `other`.

    A drag has no way, but the `point` where it ended, and any `other` thing that is there.
    With none of these, the object is picked up.
    """
    name, way, other, attribute, value = (
        as_text(act.get(key, ""), key) for key in ("object", "way", "other", "attribute", "value")
    )
    guide.require_ids(scene, name, *filter(None, [other]))
    world = World(scene)
    if attribute.strip():
        if attribute.strip() == TYPE:
            raise InputError("a thing keeps its type; change another attribute")
        attributes = {**world.seen(name).attributes, attribute.strip(): value.strip()}
        return changed(scene, name, attributes=attributes)
    if "point" not in act:
        return guide.put(scene, name, way, other)
    index = world.index_of.get(other)
    if index is not None:
        holds = not world.supports.contained.isdisjoint(world.supports.load.get(index, ()))
        if holds or world.objects[index].type in containers:
            return guide.put(scene, name, "in", other)
        if index not in world.furniture:
            return guide.put(scene, name, "on", other)
    x, y, z = as_numbers(act["point"], "point", 3)
    return guide.put_at(scene, name, (x, y, z))
