"""Power loss, overload, and perception, clocks and bags that stop or start again."""

import signal
from dataclasses import replace

from rosgraph_msgs.msg import Clock
from std_msgs.msg import Empty, String
from std_srvs.srv import Trigger

from csl_ros.datasets.bag_writer import write_bag
from csl_ros.datasets.lessons import generate_lessons
from csl_ros.grounder import Grounder
from csl_ros.nodes.common.topics import BUILD, LOSSLESS
from csl_ros.settings import Settings
from csl_ros.support.stamps import SECOND

COMMAND = "take the red cube"


def test_a_lesson_that_was_answered_survives_kill_9(client, tmp_path, same_model):
    folder, unstopped = tmp_path / "model", Grounder(Settings(units=30))
    lessons = list(generate_lessons(12, seed=0))
    for some in (lessons[:5], lessons[5:]):
        node = client.grounder(model_dir=folder, units=30)
        for each in some:
            unstopped.learn(each.text, scene=each.scene, after=each.after, frame=each.frame)
            client.demonstration.publish(BUILD.demonstration(each))
            client.next_frame()
        node.stop(signal.SIGKILL)
        assert same_model(Grounder.load(folder), unstopped)


def test_a_second_node_on_the_folder_is_refused(client, model):
    client.grounder(model_dir=model)
    second = client.start(model_dir=model)
    assert second.wait() == 1
    assert "in use by another node" in second.output.splitlines()[-1]


def test_a_bad_lesson_is_rolled_back(client, model, commands, blocks):
    client.grounder(model_dir=model)
    assert "no snapshot" in client.call(Trigger, "csl/rollback").message
    assert client.call(Trigger, "csl/snapshot").success
    lesson = BUILD.demonstration(commands[0])
    lesson.frame = "take(cube_1); blue(cube_1)"
    client.demonstration.publish(lesson)
    client.next_frame()
    assert client.ask(COMMAND, blocks("red", "blue")).goal.object == "blue"
    assert client.call(Trigger, "csl/rollback").success
    assert client.ask(COMMAND, blocks("red", "blue")).goal.object == "red"
    assert Grounder.load(model).pairs_learned == len(commands)


def test_under_overload_answers_come_first_and_every_drop_is_counted(client, model, blocks):
    count, cancels = 3000, []
    flood = client.node.create_publisher(String, "csl/text", LOSSLESS)
    client.node.create_subscription(Empty, "csl/cancel", lambda message: cancels.append(1), 1)
    client.grounder(
        model_dir=model, mode="teach", max_delay=1.5, max_backlog=1, max_scene_age=600.0
    )
    client.reach(flood)
    before = int(client.status()["pairs_learned"])
    # On a busy machine, the node may get no time between a short wait and too long a one.
    for floods in range(1, 6):
        client.show_until_read(blocks("red", "green", "blue"))
        for _ in range(count - 1):
            flood.publish(String(data="the red cube the blue cube the green cube"))
        flood.publish(String(data="stop"))
        client.until(lambda floods=floods: len(cancels) == floods)
        client.until(lambda heard=str(floods * count): client.status()["utterances"] == heard)
        client.call(Trigger, "csl/save")
        client.until(lambda: client.status()["waiting_lessons"] == "0")
        status = {name: int(value) for name, value in client.status().items() if value.isdigit()}
        if status["dropped_lessons"]:
            break

    assert status["frames"] + status["dropped_utterances"] == status["utterances"] == floods * count
    assert min(status["dropped_utterances"], status["dropped_lessons"]) > 0
    assert status["pairs_learned"] - before + status["dropped_lessons"] == status["frames"] - floods
    client.frames.clear()
    assert client.ask(COMMAND, blocks("red")).text == COMMAND


def test_a_scene_goes_stale_although_the_clock_has_stopped(client, model, blocks):
    clock = client.node.create_publisher(Clock, "clock", 10)
    client.grounder(model_dir=model, use_sim_time=True, max_pause=1.0)
    clock.publish(Clock(clock=BUILD.time(100 * SECOND)))
    client.status()
    assert client.ask(COMMAND, blocks("red")).actionable
    client.until(lambda: not client.ask(COMMAND).has_scene)
    assert "clock has stopped" in client.status()["message"]
    assert client.ask(COMMAND, blocks("red")).actionable


def test_a_looped_bag_is_learned_each_time(client, tmp_path):
    lessons = generate_lessons(4, seed=0, kinds=["description"])
    write_bag(tmp_path / "bag", (replace(each, frame=None) for each in lessons), streams=True)
    node = client.grounder(units=30, use_sim_time=True, mode="teach")
    for _ in range(2):
        assert client.start("player", bag=tmp_path / "bag", rate=5.0).wait() == 0
    client.call(Trigger, "csl/save")
    status = client.status()
    counts = [status[each] for each in ("pairs_learned", "unpaired", "clock_jumps")]
    assert counts == ["8", "0", "1"], node.output
