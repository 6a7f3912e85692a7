"""From what came with an utterance to evidence about its meaning."""

from collections.abc import Sequence

from csl_ros.frame import Frame
from csl_ros.lexicon.concept import Kind
from csl_ros.parsing.model import Model
from csl_ros.scene import Scene
from csl_ros.text import Token
from csl_ros.training.change_evidence import ChangeEvidence
from csl_ros.training.evidence import Evidence
from csl_ros.training.frame_evidence import FrameEvidence
from csl_ros.training.scene_evidence import SceneEvidence
from csl_ros.world.change import detect_change
from csl_ros.world.world import World


def gather(
    model: Model, tokens: Sequence[Token], scene: Scene | None, after: Scene | None, frame: Frame
) -> Evidence | None:
    """The strongest that there is: a frame, else a change, else the scene."""
    if frame:
        return FrameEvidence(frame, model)
    assert scene is not None
    world = World(scene)
    if after is not None and (change := detect_change(world, later := World(after))):
        return ChangeEvidence(world, later, change, model)
    # A command that nobody was seen to carry out describes nothing.
    if any(span.share_of(Kind.ACTION) > 0.5 for span in model.scorer.spans(tokens)):
        return None
    return SceneEvidence(world, model)
