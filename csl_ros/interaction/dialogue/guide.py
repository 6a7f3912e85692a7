"""Teaching at a keyboard, where a few words stand for a pointing hand and for a demonstration."""

from dataclasses import replace

from csl_ros.errors import InputError
from csl_ros.frame import Action, Entity, Frame
from csl_ros.scene import Point, Scene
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

_THEME, _TARGET = Entity(geo.ANY_OBJECT, 1), Entity(geo.ANY_OBJECT, 2)


def pointing_at(scene: Scene, name: str) -> Scene:
    require_ids(scene, name)
    return replace(scene, objects=tuple(replace(x, pointed=x.id == name) for x in scene.objects))


def require_ids(scene: Scene, *names: str) -> None:
    ids = [each.id for each in scene.objects]
    if absent := [each for each in names if each not in ids]:
        raise InputError(f"there is no {absent[0]!r}; the ids are {', '.join(ids)}")


def shown(scene: Scene, words: str) -> Scene:
    """The scene once `ID` has been picked up, or `ID WAY ID` has been brought about."""
    match words.split():
        case [name]:
            return put(scene, name)
        case [name, way, other] if way in RELATIONS:
            return put(scene, name, way, other)
    raise InputError(f"give an id, or two with one of {', '.join(RELATIONS)} between them")


def put(scene: Scene, name: str, way: str = "", other: str = "") -> Scene:
    """With no way, it is picked up."""
    if not way:
        return _done(scene, Action(geo.TAKE, _THEME), {_THEME: (name,)})
    if way not in RELATIONS:
        raise InputError(f"the ways are {', '.join(RELATIONS)}")
    action = Action(geo.MOVE, _THEME, RELATIONS[way], _TARGET)
    return _done(scene, action, {_THEME: (name,), _TARGET: (other,)})


def put_at(scene: Scene, name: str, spot: Point) -> Scene:
    """It comes to rest on whatever is there."""
    action = Action(geo.MOVE, _THEME, geo.ABOVE, Entity(geo.SPOT, 2))
    return replace(_done(replace(scene, spot=spot), action, {_THEME: (name,)}), spot=scene.spot)


def _done(scene: Scene, action: Action, given: dict[Entity, tuple[str, ...]]) -> Scene:
    require_ids(scene, *(name for (name,) in given.values()))
    grounding = ground(Frame(actions=(action,)), World(scene), given=given)
    if grounding.missing or not (after := grounding.executions[0].outcome):
        raise InputError(f"that cannot be done here: {grounding.obstacle.value.replace('_', ' ')}")
    return after
