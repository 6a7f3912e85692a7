from contextlib import closing

import pytest
import rclpy
from rcl_interfaces.srv import ListParameters
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import SingleThreadedExecutor
from rclpy.task import Future

from csl_ros.datasets.bag_writer import write_bag
from csl_ros.episode import Episode
from csl_ros.msg import Demonstration
from csl_ros.nodes.common.greeting import Greeting, listeners


@pytest.fixture
def listener(client):
    """A subscriber without parameter services."""
    node = rclpy.create_node("ear", namespace=client.namespace, start_parameter_services=False)
    node.create_subscription(Demonstration, "csl/demonstration", lambda message: None, 1)
    yield node
    node.destroy_node()


def test_a_greeting_is_repeated_until_it_is_answered(client, listener):
    requests, never = [], Future()

    async def drop_the_first(request, reply):
        requests.append(request)
        if len(requests) == 1:
            await never
        return reply

    group = ReentrantCallbackGroup()
    listener.create_service(
        ListParameters, "~/list_parameters", drop_the_first, callback_group=group
    )
    executor = SingleThreadedExecutor()
    executor.add_node(listener)
    client.node.create_subscription(Demonstration, "csl/demonstration", lambda message: None, 1)
    names = {f"{client.namespace}/ear"}
    client.until(lambda: listeners(client.node, [client.demonstration]) == names)

    def is_answered():
        executor.spin_once(0)
        return greeting.is_answered()

    with closing(Greeting(client.node, lambda: names)) as greeting:
        client.until(is_answered)
    assert len(requests) > 1
    assert not list(client.node.clients)
    executor.shutdown()


def test_a_listener_that_cannot_answer_does_not_stop_the_player(client, listener, tmp_path):
    write_bag(tmp_path / "bag", [Episode(text="blick")])
    player = client.start("player", bag=tmp_path / "bag")
    assert player.wait() == 0
    assert "played 1 messages" in player.output
