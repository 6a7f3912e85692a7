"""Why the grounder may be hearing nothing."""

import time
from collections.abc import Iterator
from typing import Any

from rclpy.qos import QoSCompatibility, qos_check_compatible

from csl_ros.nodes.common import topics
from csl_ros.nodes.grounder.inputs import Inputs


def input_faults(node: Any, inputs: Inputs, max_scene_age: float) -> Iterator[str]:
    """Names each topic that is silent or whose publisher cannot reach this node."""
    for subscription in inputs.subscriptions:
        yield from _mismatches(node, subscription)
    scene_topic = node.resolve_topic_name(topics.SCENE)
    if inputs.last_scene_at is None:
        yield f"{scene_topic} is silent: no scene has arrived"
    elif (silence := time.monotonic() - inputs.last_scene_at) > max_scene_age:
        yield f"{scene_topic} has been silent for {silence:.0f} s"
    if node.get_clock().ros_time_is_active and not node.get_clock().now().nanoseconds:
        yield "use_sim_time is set, but /clock is silent"


def _mismatches(node: Any, subscription: Any) -> Iterator[str]:
    topic, kind = subscription.topic_name, subscription.msg_type
    wanted = f"{kind.__module__.partition('.')[0]}/msg/{kind.__name__}"
    for publisher in node.get_publishers_info_by_topic(topic):
        verdict, reason = qos_check_compatible(publisher.qos_profile, subscription.qos_profile)
        if publisher.topic_type != wanted:
            yield f"{topic}: {publisher.node_name} publishes {publisher.topic_type}, not {wanted}"
        elif verdict == QoSCompatibility.ERROR:
            reason = reason.removeprefix("ERROR: ").rstrip("; ")
            yield f"{topic}: the QoS of {publisher.node_name} does not match ({reason})"
