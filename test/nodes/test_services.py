import json
import signal

from std_srvs.srv import Trigger

from csl_ros.grounder import Grounder
from csl_ros.msg import Demonstration, Utterance
from csl_ros.nodes.common.topics import BUILD
from csl_ros.srv import Explain, Lexicon, Meaning, Parse, Summary, Teach


def teach(client, text, frame):
    lesson = Demonstration(utterance=Utterance(text=text), frame=frame)
    return client.call(Teach, "csl/teach", demonstration=lesson)


def test_parse_answers_without_learning_or_publishing(client, model, blocks):
    client.grounder(model_dir=model, max_scene_age=60.0)
    text = "take the blue cube"
    client.show(blocks("blue"))
    alone = client.call(Parse, "csl/parse", text=text).frame
    live = client.call(Parse, "csl/parse", text=text, use_live_scene=True).frame
    given = client.call(Parse, "csl/parse", text=text, scene=BUILD.scene(blocks("red"))).frame
    assert (alone.notation, alone.has_scene) == ("take(cube_1); blue(cube_1)", False)
    assert (live.status, live.goal.object, live.actionable) == ("ok", "blue", False)
    assert given.has_scene
    assert given.status != "ok"

    empty = client.call(Parse, "csl/parse", text="")
    assert not empty.success
    assert "empty" in empty.message
    assert client.status()["unsaved_pairs"] == "0"
    assert not client.frames


def test_teach_lexicon_and_save(client, model, commands):
    client.grounder(model_dir=model)
    taught = teach(client, "take the red cube", "take(cube_1); red(cube_1)")
    assert (taught.success, taught.notation) == (True, "take(cube_1); red(cube_1)")
    assert taught.pairs_learned == len(commands) + 1
    assert "bad frame" in teach(client, "take it", "take(").message
    assert "needs a scene or a frame" in teach(client, "take it", "").message
    assert client.set("learning", False).successful
    assert not teach(client, "take the red cube", "take(cube_1); red(cube_1)").success

    (entry,) = client.call(Lexicon, "csl/lexicon", word="Red", limit=1).entries
    assert (entry.word, entry.concept_name.rpartition(":")[2]) == ("red", "red")
    assert client.call(Trigger, "csl/save").success
    assert Grounder.load(model).pairs_learned == len(commands) + 1


def test_every_reset_keeps_a_copy_with_the_unsaved_learning(client, model, commands):
    client.grounder(model_dir=model, units=50)
    teach(client, "take the red cube", "take(cube_1); red(cube_1)")
    for pairs in (len(commands) + 1, 0):
        reset = client.call(Trigger, "csl/reset")
        assert Grounder.load(reset.message.rpartition(" is in ")[2]).pairs_learned == pairs
    assert len(list(model.parent.glob("model.before-reset-*"))) == 2
    assert Grounder.load(model).pairs_learned == 0
    assert not client.call(Lexicon, "csl/lexicon").entries


def test_save_without_a_folder_says_so(client):
    client.grounder(units=50)
    saved = client.call(Trigger, "csl/save")
    assert not saved.success
    assert "model_dir" in saved.message


def test_looking_does_not_end_the_wait_for_a_demonstration(client, model, blocks, commands):
    client.grounder(model_dir=model, mode="teach", demonstration_window=600.0, max_scene_age=600.0)
    heard = client.ask("the blue cube", blocks("blue"))
    client.show(blocks("blue"))
    assert client.call(Lexicon, "csl/lexicon", passive=True).entries
    explained = client.call(Explain, "csl/explain", text=heard.text, command_id=heard.command_id)
    assert json.loads(explained.json)["frame"] == heard.notation
    assert "last 100" in client.call(Explain, "csl/explain", text="a", command_id="b").message
    summary = json.loads(client.call(Summary, "csl/summary").json)
    assert [each["id"] for each in summary["scene"]["objects"]] == ["blue"]
    assert (summary["pairs_learned"], "lexicon" in summary) == (len(commands), False)


def test_words_changed_by_hand_survive_kill_9(client, model):
    node = client.grounder(model_dir=model)
    assert client.call(Meaning, "csl/define", word="azure", concept_name="color:blue").success
    assert client.call(Meaning, "csl/forget", word="green").success
    assert "like type:cube" in client.call(Meaning, "csl/define", word="teal").message
    client.set("learning", False)
    assert "learning is false" in client.call(Meaning, "csl/forget", word="red").message
    node.stop(signal.SIGKILL)
    words = {each.word for each in Grounder.load(model).lexicon()}
    assert words & {"azure", "green", "red"} == {"azure", "red"}
