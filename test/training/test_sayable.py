from csl_ros.training.sayable import links
from csl_ros.world.world import World


def places_of(scene):
    world = World(scene)
    return {landmark.type for _, landmark in links(world, world.objects[0])}


def test_a_thing_in_a_corner_is_not_also_offered_as_at_an_edge(table):
    assert places_of(table(a="red cube 0 0 0.5")) == {"corner", "board"}
    assert "edge" in places_of(table(a="red cube 0 3 0.5"))
