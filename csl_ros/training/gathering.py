"""From what came with an utterance to evidence about its meaning."""

from collections.abc import Sequence
from typing import NamedTuple

from csl_ros.frame import Frame
from csl_ros.lesson_record import Setback
from csl_ros.parsing.model import Model
from csl_ros.parsing.registers import Registers
from csl_ros.scene import Scene
from csl_ros.text import Token
from csl_ros.training.change_evidence import ChangeEvidence
from csl_ros.training.evidence import Evidence
from csl_ros.training.frame_evidence import FrameEvidence
from csl_ros.training.scene_evidence import SceneEvidence
from csl_ros.world.change import describe_change, detect_change, is_still
from csl_ros.world.world import World


class Gathered(NamedTuple):
    register: Model
    evidence: Evidence | Setback
    seen: str
    """For the lesson log."""


def gather(
    registers: Registers,
    tokens: Sequence[Token],
    scene: Scene | None,
    after: Scene | None,
    frame: Frame,
) -> Gathered:
    """The strongest that there is: a frame, else a change, else the scene."""
    commands = registers.commands
    if frame:
        model = commands if frame.actions else registers.talk_or_new()
        return Gathered(model, FrameEvidence(frame, model), "a frame")
    assert scene is not None
    world = World(scene)
    seen, setback = f"{len(scene.objects)} in view, and no change", Setback.NOT_CARRIED_OUT
    if after is not None:
        if change := detect_change(world, later := World(after)):
            evidence = ChangeEvidence(world, later, change, commands)
            return Gathered(commands, evidence, describe_change(change, world, later))
        if not is_still(world, later):
            seen = f"{len(scene.objects)} in view, then {len(after.objects)}, with no one move"
            setback = Setback.UNCLEAR_CHANGE
    # A command that nobody was seen to carry out describes nothing.
    if registers.has_verb(tokens):
        return Gathered(commands, setback, seen)
    talk = registers.talk_or_new()
    return Gathered(talk, SceneEvidence(world, talk), seen)
