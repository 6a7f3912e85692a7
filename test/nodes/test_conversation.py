import math
import signal

from diagnostic_msgs.msg import DiagnosticStatus
from rclpy.qos import qos_profile_sensor_data
from rosgraph_msgs.msg import Clock
from std_msgs.msg import String

from csl_ros.episode import Episode
from csl_ros.msg import Demonstration, Utterance
from csl_ros.nodes.common.topics import BUILD
from csl_ros.support.stamps import SECOND

COMMAND = "take the red cube"
MEANING = "take(cube_1); red(cube_1)"


def test_understood_command_is_actionable_and_names_its_object(client, model, blocks):
    client.grounder(model_dir=model, frame_lifetime=2.5)
    stamp = client.now()
    client.show(blocks("green", "red"), stamp, "table")
    client.utterance.publish(Utterance(text=COMMAND, speaker="Zoë"))
    frame = client.next_frame()

    assert (frame.notation, frame.status, frame.actionable) == (MEANING, "ok", True)
    assert (frame.header.stamp, frame.header.frame_id) == (BUILD.time(stamp), "table")
    assert (frame.valid_for.sec, frame.valid_for.nanosec) == (2, SECOND // 2)
    assert (frame.text, frame.speaker) == (COMMAND, "Zoë")
    assert [(each.label, each.theme) for each in frame.actions] == [("take", "cube_1")]
    assert [(each.entity, each.object_ids) for each in frame.referents] == [("cube_1", ["red"])]
    assert (frame.goal.object, frame.goal.has_position) == ("red", False)
    assert frame.robot_template.attributes[:2] == ["red(cube_1)", "EEE(cube_1)"]
    assert client.ask(COMMAND, blocks("red")).command_id != frame.command_id
    assert not client.ask(COMMAND, blocks("blue")).actionable


def test_mode_and_learning_change_at_run_time(client, model, blocks, commands):
    client.grounder(model_dir=model, mode="teach", demonstration_window=0.1)
    frame = client.ask(COMMAND, blocks("red"))
    assert (frame.status, frame.actionable) == ("ok", False)

    taught = "1"
    client.until(lambda: client.status()["unsaved_pairs"] == taught)

    assert client.set("mode", "act").successful
    assert client.ask(COMMAND, blocks("red")).actionable
    client.ask("blick", blocks("red"))
    assert client.status()["unsaved_pairs"] == taught

    assert client.set("mode", "both").successful
    assert client.set("learning", False).successful
    client.ask("blick", blocks("red"))
    client.demonstration.publish(BUILD.demonstration(commands[0]))
    client.next_frame()
    assert client.status()["unsaved_pairs"] == taught

    assert client.set("learning", True).successful
    client.ask("blick", blocks("red"))
    client.until(lambda: int(client.status()["unsaved_pairs"]) > int(taught))


def test_demonstration_is_answered_before_it_is_learned_and_never_actionable(
    client, blocks, commands
):
    client.grounder(units=100)
    client.demonstration.publish(Demonstration(utterance=Utterance(text=COMMAND), frame=MEANING))
    assert client.next_frame().notation != MEANING
    for lesson in [*commands, Episode(text=COMMAND, scene=blocks("red"))]:
        client.demonstration.publish(BUILD.demonstration(lesson))
        frame = client.next_frame()
    assert (frame.notation, frame.status, frame.actionable) == (MEANING, "ok", False)


def test_sentence_gets_its_own_scene_in_either_order(client, blocks):
    client.grounder(units=50, scene_wait=5.0)
    for number in range(100):
        if number % 2:
            client.say("blick")
            client.pause(0.005)
        client.show(blocks("red"), frame_id=str(number))
        if not number % 2:
            client.say("blick")
        assert client.next_frame().header.frame_id == str(number)


def test_backlog_is_paired_by_arrival_and_none_is_lost(client, blocks):
    client.grounder(units=500, scene_wait=1.0)
    for number in range(60):
        client.show(blocks("red", "blue"), frame_id=str(number))
        client.pause(0.002)
        client.say(f"blick dax {number}")
        client.pause(0.002)
    answers = [client.next_frame().header.frame_id for _ in range(60)]
    assert answers == [str(number) for number in range(60)]


def test_stale_scene_is_not_used_and_is_reported(client, model, blocks):
    node = client.grounder(model_dir=model)
    client.show(blocks("red"), client.now() - 60 * SECOND)
    frame = client.ask(COMMAND)
    assert (frame.notation, frame.has_scene, frame.actionable) == (MEANING, False, False)
    status = client.status()
    assert (status["level"], status["unpaired"]) == (DiagnosticStatus.WARN, "1")
    assert "s old" in status["message"]
    assert "s old" in node.output


def test_bad_messages_are_refused_and_leave_the_model_as_it_was(client, model, blocks, contents):
    before = contents(model)
    node = client.grounder(model_dir=model)
    client.show(blocks("red"))
    broken = BUILD.scene(blocks("red"))
    broken.objects[0].position.x = math.nan
    client.scene.publish(broken)
    client.until(lambda: client.scenes_read() == 2)
    assert not client.ask(COMMAND).has_scene

    client.say("  ")
    client.say("word " * 5000)
    client.demonstration.publish(Demonstration(utterance=Utterance(text="a"), frame="take(("))
    client.until(lambda: client.status()["refused"] == "4")
    assert client.ask(COMMAND, blocks("red")).actionable
    assert node.stop(signal.SIGTERM) == 0
    for cause in ("finite numbers", "empty", "bad frame"):
        assert cause in node.output
    assert "Traceback" not in node.output
    assert contents(model) == before


def test_simulated_time_pairs_and_a_jump_back_forgets_scenes_only(client, model, blocks):
    clock = client.node.create_publisher(Clock, "clock", 10)
    client.grounder(model_dir=model, use_sim_time=True, max_pause=60.0)
    assert "/clock is silent" in client.status()["message"]

    def set_time(seconds):
        clock.publish(Clock(clock=BUILD.time(seconds * SECOND)))
        client.status()

    set_time(100)
    client.show_until_read(blocks("red"), 99 * SECOND)
    assert client.ask(COMMAND).actionable  # although the clock stands still
    set_time(99)
    frame = client.ask(COMMAND)
    assert (frame.notation, frame.has_scene) == (MEANING, False)
    assert client.status()["clock_jumps"] == "1"


def test_diagnostics_name_silent_and_mismatched_topics(client, blocks):
    client.grounder(units=50, max_scene_age=60.0)
    assert "csl/scene is silent" in client.status()["message"]
    client.show(blocks("red"))
    client.until(lambda: client.status()["level"] == DiagnosticStatus.OK)
    client.node.create_publisher(String, "csl/text", qos_profile_sensor_data)
    client.until(lambda: "csl/text: the QoS of client" in client.status()["message"])


def test_messages_unread_at_deactivation_are_counted_as_lost(client, commands):
    client.grounder(units=500)
    for lesson in commands * 2:
        client.demonstration.publish(BUILD.demonstration(lesson))
    assert client.transition("deactivate")
    status = client.status()
    assert int(status["pairs_learned"]) + int(status["lost"]) == 2 * len(commands)
