"""The action models, by their verbs. `register` adds another."""

from collections.abc import Sequence

from csl_ros.errors import InputError
from csl_ros.frame import REPEAT
from csl_ros.interpretation import Goal, PlanStep
from csl_ros.scene import Scene
from csl_ros.world.actions.carrying import Carrying
from csl_ros.world.actions.going import Going
from csl_ros.world.actions.model import ActionModel, changed
from csl_ros.world.actions.presence import Adding, Removing
from csl_ros.world.actions.states import Setting
from csl_ros.world.world import World

__all__ = ["ActionModel", "changed", "register"]

BY_VERB: dict[str, ActionModel] = {}


def register(model: ActionModel) -> None:
    """For every grounder of this process. Do it before a model that needs it is loaded."""
    for verb in model.verbs:
        if verb == REPEAT or type(BY_VERB.get(verb, model)) is not type(model):
            raise InputError(f"the verb {verb!r} already has an action model")
    BY_VERB.update(dict.fromkeys(model.verbs, model))


for _model in (Carrying(), Setting(), Going(), Adding(), Removing()):
    register(_model)

NEWER_VERBS = frozenset({*BY_VERB, REPEAT}) - {*Carrying.verbs}
"""A user may have had verbs of these names before they had models."""


def model_of(world: World, verb: str) -> ActionModel | None:
    """None for a verb that is known only by name, from annotations."""
    return None if verb in world.background.own_verbs else BY_VERB.get(verb)


def models(world: World) -> list[ActionModel]:
    return list(dict.fromkeys(filter(None, (model_of(world, each) for each in BY_VERB))))


def is_one_move(steps: Sequence[PlanStep]) -> bool:
    return len(steps) == 1 and steps[0].action in Carrying.verbs


def goal_of(steps: Sequence[PlanStep], scene: Scene) -> Goal | None:
    """There is one only if moving one object is all, and geometry can say where it ends."""
    if not is_one_move(steps) or not Carrying.has_a_place(steps[0]):
        return None
    return Goal(steps[0].object, steps[0].position, scene.frame_id)
