import re

from std_msgs.msg import Bool, Empty
from std_srvs.srv import Trigger

from csl_ros.datasets.lessons import generate_lessons
from csl_ros.grounder import Grounder
from csl_ros.interaction.listener import Listener
from csl_ros.msg import Demonstration, Utterance
from csl_ros.settings import Settings
from csl_ros.srv import Parse, Teach


def test_snapshots_teach_what_their_episodes_do(client, tmp_path, contents):
    direct = Listener(Grounder(Settings(units=50)))
    client.grounder(model_dir=tmp_path / "node", units=50, mode="teach")
    for each in generate_lessons(12, seed=2):
        direct.learn(each.text, scene=each.scene, after=each.after)
        client.show_until_read(each.scene)
        assert not client.ask(each.text).actionable
        if each.after:
            client.show_until_read(each.after)
    assert client.call(Trigger, "csl/save").success
    direct.grounder.save(tmp_path / "direct")
    assert contents(tmp_path / "node") == contents(tmp_path / "direct")


def test_change_is_a_demonstration_unless_the_robot_is_busy(client, tmp_path, contents):
    busy = client.node.create_publisher(Bool, "csl/robot_busy", 10)
    direct = Listener(Grounder(Settings(units=50)))
    client.grounder(model_dir=tmp_path / "node", units=50, mode="teach", hold_time=1.0)
    client.reach(busy)
    for number, each in enumerate(generate_lessons(2, seed=2, kinds=["command"])):
        direct.learn(each.text, scene=each.scene, after=None if number else each.after)
        busy.publish(Bool(data=bool(number)))
        client.until(lambda told=str(number + 1): client.status()["robot_states"] == told)
        client.ask(each.text, each.scene)
        client.show(each.after)
        client.until(lambda: client.status()["pairs_learned"] == str(direct.grounder.pairs_learned))
    assert client.call(Trigger, "csl/save").success
    direct.grounder.save(tmp_path / "direct")
    assert contents(tmp_path / "node") == contents(tmp_path / "direct")


def test_answer_completes_the_command(client, starter, blocks):
    client.grounder(model_dir=starter)
    scene = blocks("red", "blue")
    asked = client.ask("um, take the cube", scene)
    assert (asked.status, asked.actionable) == ("ambiguous", False)
    assert re.fullmatch(r"the red \w+, or the blue \w+\?", asked.question)
    done = client.ask("the blue cube", scene)
    assert (done.command_id, done.goal.object, done.actionable) == (asked.command_id, "blue", True)


def test_stop_word_of_the_language_cancels_before_the_wait_for_a_scene(client):
    cancels = []

    def on_cancel(message):
        cancels.append(message)

    client.node.create_subscription(Empty, "csl/cancel", on_cancel, 10)
    client.grounder(units=50, language="fr", mode="act", scene_wait=10.0)
    client.say("Arrête !")
    client.until(lambda: cancels)
    assert not client.frames


def test_correction_shows_in_the_very_next_parse(client, model):
    client.grounder(model_dir=model)
    text, meant = "take the red cube", "take(cube_1); green(cube_1)"
    lesson = Demonstration(utterance=Utterance(text=text), frame=meant)
    assert client.call(Teach, "csl/teach", demonstration=lesson).success
    assert client.call(Parse, "csl/parse", text=text).frame.notation == meant


def test_unknown_language_ends_the_node(client):
    node = client.start(language="xx")
    assert node.wait() == 1
    assert "neither a file nor one of en" in node.output
