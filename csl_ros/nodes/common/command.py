"""The command line that starts a node in this Python."""

import json
import sys
from collections.abc import Mapping

THIS_MACHINE_ONLY = {
    "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
    "ROS_STATIC_PEERS": "",
    "ROS_DISCOVERY_SERVER": "",
}
"""The environment in which DDS looks for no other host."""


def node_command(name: str, namespace: str, parameters: Mapping[str, object]) -> list[str]:
    """Further ROS arguments may be appended. A parameter that is None keeps its default."""
    command = [sys.executable, "-m", "csl_ros.cli.main", "node", name, "--ros-args"]
    command += ["-r", f"__ns:={namespace}"]
    for key, value in parameters.items():
        if value is not None:
            command += ["-p", f"{key}:={json.dumps(value, ensure_ascii=False)}"]
    return command
