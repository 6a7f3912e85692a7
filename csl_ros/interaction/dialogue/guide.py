"""Teaching at a keyboard, where a few words stand for a pointing hand and for a demonstration."""

from dataclasses import replace

from csl_ros.errors import InputError
from csl_ros.frame import Action, Entity, Frame
from csl_ros.scene import Scene
from csl_ros.world import geometry as geo
from csl_ros.world.reasoner import ground
from csl_ros.world.world import World

RELATIONS = {
    "on": geo.ABOVE,
    "in": geo.WITHIN,
    "beside": geo.ADJACENT,
    "behind": geo.FRONT,
    "before": geo.BACK,
    "left-of": geo.LEFT,
    "right-of": geo.RIGHT,
}
"""As `/show` takes them. They choose what is done, and the learner never hears them."""

HELP = {
    "/point ID": "point at it during the next sentence, such as: this is a mug",
    "/show ID": "show what the last sentence meant, by picking that up",
    "/show ID WAY ID": f"or by putting it {', '.join(RELATIONS)} another",
    "/describe ID": "hear what it would call that",
    "/next": "hear what it wants to be shown",
}


def pointing_at(scene: Scene, name: str) -> Scene:
    require_ids(scene, name)
    return replace(scene, objects=tuple(replace(x, pointed=x.id == name) for x in scene.objects))


def require_ids(scene: Scene, *names: str) -> None:
    ids = [each.id for each in scene.objects]
    if absent := [each for each in names if each not in ids]:
        raise InputError(f"there is no {absent[0]!r}; the ids are {', '.join(ids)}")


def shown(scene: Scene, words: str) -> Scene:
    """The scene once `ID` has been picked up, or `ID WAY ID` has been brought about."""
    world, given = World(scene), dict[Entity, tuple[str, ...]]()
    theme, target = Entity(geo.ANY_OBJECT, 1), Entity(geo.ANY_OBJECT, 2)
    match words.split():
        case [name]:
            action, given = Action(geo.TAKE, theme), {theme: (name,)}
        case [name, way, other] if way in RELATIONS:
            action = Action(geo.MOVE, theme, RELATIONS[way], target)
            given = {theme: (name,), target: (other,)}
        case _:
            raise InputError(f"give an id, or two with one of {', '.join(RELATIONS)} between them")
    require_ids(scene, *(name for (name,) in given.values()))
    grounding = ground(Frame(actions=(action,)), world, given=given)
    if grounding.missing or not (after := grounding.executions[0].outcome):
        raise InputError(f"that cannot be done here: {grounding.obstacle.value.replace('_', ' ')}")
    return after
