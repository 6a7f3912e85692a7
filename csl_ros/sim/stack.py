"""The nodes that a robot would run, each in a process of its own."""

import os
import signal
from pathlib import Path

from csl_ros.datasets.lessons.tabletop import TABLE
from csl_ros.nodes.common.command import node_command
from csl_ros.sim import world
from csl_ros.sim.processes import Processes

# Relative, so that a robot on the same machine keeps its own clock and diagnostics.
CLOCK, DIAGNOSTICS = "clock", "diagnostics"
BASE_FRAME = "base_link"

DEMONSTRATION_WINDOW = 120.0
"""The grounder also stops watching once the clock has stood still for this many real seconds."""

_FRAME_LIFETIME = 30.0  # it runs from the start of a sentence, and some take ten seconds to say


def start_nodes(processes: Processes, namespace: str, *, model: Path | None, speech: bool) -> None:
    nodes: dict[str, dict[str, object]] = {
        "grounder": {
            "mode": "teach",
            "model_dir": str(model or ""),
            "demonstration_window": DEMONSTRATION_WINDOW,
            "max_pause": DEMONSTRATION_WINDOW,
            "frame_lifetime": _FRAME_LIFETIME,
            "max_command_age": _FRAME_LIFETIME,
        },
        "perception": {
            "base_frame": BASE_FRAME,
            "camera_position": world.CAMERA_POSITION,
            "camera_rpy": world.CAMERA_RPY,
            "table_height": 0.0,
            "workspace": (*TABLE.min, *TABLE.max),
            "reliable": True,
        },
    }
    if speech:
        nodes["speech"] = {"reliable": True}
    for name, parameters in nodes.items():
        command = node_command(name, namespace, {"use_sim_time": True, **parameters})
        command += ["-r", f"/clock:={CLOCK}", "-r", f"/diagnostics:={DIAGNOSTICS}"]
        processes.start(f"the {name} node", command, os.environ, ended_by=signal.SIGTERM)
