"""The nodes that a robot would run, each in a process of its own."""

import os
import signal
from pathlib import Path

from csl_ros.nodes.common.command import node_command
from csl_ros.sim.processes import Processes
from csl_ros.sim.syllabus import Syllabus

# Relative, so that a robot on the same machine keeps its own clock and diagnostics.
CLOCK, DIAGNOSTICS = "clock", "diagnostics"
BASE_FRAME = "base_link"

DEMONSTRATION_WINDOW = 120.0
"""The grounder also stops watching once the clock has stood still for this many real seconds."""

_FRAME_LIFETIME = 30.0  # it runs from the start of a sentence, and some take ten seconds to say


def start_nodes(
    processes: Processes, namespace: str, syllabus: Syllabus, *, model: Path | None, speech: bool
) -> None:
    rig = syllabus.rig
    nodes: dict[str, dict[str, object]] = {
        "grounder": {
            "mode": "teach",
            "model_dir": str(model or ""),
            "demonstration_window": DEMONSTRATION_WINDOW,
            "max_pause": DEMONSTRATION_WINDOW,
            "frame_lifetime": _FRAME_LIFETIME,
            "max_command_age": _FRAME_LIFETIME,
            "execution_timeout": 0.0,  # it counts real seconds
        },
        "perception": {
            "base_frame": BASE_FRAME,
            "camera_position": rig.camera_position,
            "camera_rpy": rig.camera_rpy,
            **syllabus.perception,
            "reliable": True,
        },
    }
    if speech:
        nodes["speech"] = {"reliable": True}
    for name, parameters in nodes.items():
        command = node_command(name, namespace, {"use_sim_time": True, **parameters})
        command += ["-r", f"/clock:={CLOCK}", "-r", f"/diagnostics:={DIAGNOSTICS}"]
        processes.start(f"the {name} node", command, os.environ, ended_by=signal.SIGTERM)
