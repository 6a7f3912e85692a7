"""Gazebo, the nodes and the robot, started together and advanced together."""

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from csl_ros.scene import Scene
from csl_ros.sim import stack
from csl_ros.sim.bridge import Bridge
from csl_ros.sim.executor import Executor
from csl_ros.sim.gantry import Gantry
from csl_ros.sim.link import Link
from csl_ros.sim.processes import Processes
from csl_ros.sim.simulation import Simulation
from csl_ros.sim.syllabus import SYLLABI
from csl_ros.sim.talk import Talk
from csl_ros.sim.video import Video

# Metres in a frame. Rendering takes most of the time, so only what is watched moves smoothly.
QUICK_STRIDE, SMOOTH_STRIDE = 0.5, 0.06
_SETTLING_FRAMES = (3, 30)
_STILL = 0.001  # metres in a frame


@dataclass(frozen=True, kw_only=True)
class Options:
    world: str = "blocks"
    seed: int = 0
    speech: bool = False
    gui: bool = False
    interactive: bool = False
    model: Path | None = None
    video: Path | None = None
    namespace: str = ""


class Classroom:
    """All that it starts ends with `processes`. `caption` is written under the video."""

    def __init__(self, processes: Processes, options: Options) -> None:
        self.caption = ""
        self.syllabus = syllabus = SYLLABI[options.world]
        self._random = Random(f"turns {options.seed}")
        self._video = processes.enter_context(Video(options.video)) if options.video else None
        filming = self._video is not None
        self.link = Link(processes, options.namespace or f"/csl_sim_{os.getpid()}")
        namespace = self.link.node.get_namespace()
        model = options.model
        if syllabus.has_a_starter:
            model = model or Path(processes.enter_context(TemporaryDirectory()), "model")
            syllabus.prepare_model(model)
        stack.start_nodes(processes, namespace, syllabus, model=model, speech=options.speech)
        self.simulation = Simulation(processes, syllabus.rig, gui=options.gui, spectator=filming)
        self.gantry = Gantry(self.simulation)
        self._bridge = bridge = Bridge(self.link, self.simulation, debug_images=filming)
        is_watched = filming or options.gui or options.interactive
        stride = SMOOTH_STRIDE if is_watched else QUICK_STRIDE
        self.executor = Executor(self.link.node, self.gantry, stride, lambda: bridge.now)
        self.talk = Talk(self.link, bridge, self.executor, speech=options.speech)

    def lay_out(self, scene: Scene) -> None:
        self.gantry.reset()
        self.simulation.lay_out(scene, self._random)
        self.step()

    def step(self) -> None:
        view = self._bridge.step()
        if self._video and view.spectator is not None:
            self._video.add(view.spectator, self._bridge.debug_image, self.caption)

    def work(self) -> Iterator[None]:
        """Yields after each frame in which the robot has moved."""
        while self.executor.advance():
            self.step()
            yield

    def obey(self) -> dict[str, str]:
        """Runs until the robot has nothing more to do, and tells how its last command ended."""
        for _ in self.work():
            pass
        outcome = self.talk.outcome()
        self._settle()
        return outcome

    def _settle(self) -> None:
        """A thing that was badly placed has time to fall or roll."""
        least, most = _SETTLING_FRAMES
        for frames in range(1, most + 1):
            before = self.simulation.poses()
            self.step()
            now = self.simulation.poses()
            moves = (math.dist(before[each].position, now[each].position) for each in now)
            if frames >= least and max(moves, default=0) < _STILL:
                return

    def pause(self) -> None:
        """Leaves the table alone for longer than the grounder watches it."""
        self._bridge.skip(stack.DEMONSTRATION_WINDOW + 1)
        if self._video:
            self._video.linger()
