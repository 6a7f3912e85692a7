"""The simulation's own ROS node, whose waits end if a process dies."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import rclpy
from rclpy.exceptions import InvalidNamespaceException
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from rclpy.validate_namespace import validate_namespace

from csl_ros.errors import CslError, InputError
from csl_ros.nodes.common.command import THIS_MACHINE_ONLY
from csl_ros.sim.processes import Processes

PATIENCE = 300.0
"""Seconds after which a living node counts as hung. The speech node may be fetching its model."""

_POLL_SECONDS = 0.05
# By default an image overflows Fast DDS's shared memory, and is sent again only 3 s later.
_FAST_DDS_PROFILES = """<profiles xmlns="http://www.eprosima.com">
  <transport_descriptors><transport_descriptor>
    <transport_id>roomy</transport_id><type>SHM</type><segment_size>8388608</segment_size>
  </transport_descriptor></transport_descriptors>
  <participant profile_name="images" is_default_profile="true">
    <rtps><userTransports><transport_id>roomy</transport_id></userTransports></rtps>
  </participant>
  <data_writer profile_name="prompt" is_default_profile="true">
    <times><heartbeat_period><sec>0</sec><nanosec>100000000</nanosec></heartbeat_period></times>
  </data_writer>
</profiles>"""


class Link:
    """It keeps ROS traffic on this machine, also for the nodes that are started after it."""

    def __init__(self, processes: Processes, namespace: str) -> None:
        profiles = Path(processes.enter_context(TemporaryDirectory()), "fastdds.xml")
        profiles.write_text(_FAST_DDS_PROFILES, "utf-8")
        os.environ.update(THIS_MACHINE_ONLY, FASTDDS_DEFAULT_PROFILES_FILE=str(profiles))
        os.environ.setdefault("AMENT_PREFIX_PATH", sys.prefix)  # ROS from pip has no setup script
        self._processes = processes
        context = rclpy.Context()
        rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
        processes.callback(context.try_shutdown)
        try:
            validate_namespace("/" + namespace.removeprefix("/"))
        except InvalidNamespaceException as error:
            raise InputError(f"{namespace!r} is no ROS namespace") from error
        self.node = rclpy.create_node("simulation", namespace=namespace, context=context)
        processes.callback(self.node.destroy_node)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self.node)

    def spin(self) -> None:
        self._processes.check()
        self._executor.spin_once(_POLL_SECONDS)

    def wait(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                raise CslError(f"waited {PATIENCE:.0f} s in vain for {what}")
            self.spin()

    def call(self, client: Any, request: Any) -> Any:
        self.wait(client.service_is_ready, f"the service {client.srv_name}")
        reply = client.call_async(request)
        self.wait(reply.done, f"an answer on {client.srv_name}")
        return reply.result()
