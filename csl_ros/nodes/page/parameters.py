"""The page node's parameters."""

from dataclasses import dataclass

from csl_ros.nodes.common.parameters import parameter


@dataclass(frozen=True)
class PageParameters:
    host: str = parameter(
        "127.0.0.1", "The address to serve on. Whoever can reach it can command the robot."
    )
    port: int = parameter(8765, "0: any that is free. The log has the address.", within=(0, 65535))
    sandbox: bool = parameter(
        False, "With no robot: publish a kitchen as the scene, and carry commands out in it."
    )
