import json
from dataclasses import replace

from csl_ros.grounder import Grounder
from csl_ros.lesson_record import Setback
from csl_ros.settings import Settings
from csl_ros.training.log import KEPT_LESSONS
from forked import call


def test_it_says_what_was_heard_seen_and_learned_or_why_not(starter, table):
    grounder = Grounder.load(starter)
    before = table(x="red ring 3 3 0", y="blue cube 5 5 0")
    ring, cube = before.objects
    lifted = replace(before, objects=(replace(ring, held=True), cube))
    grounder.learn("Take the red hoop!", scene=before, after=lifted)
    grounder.learn("take the blue cube", scene=before, after=before)
    grounder.learn(
        "take the blue cube", scene=before, after=table(x="red ring 0 0 0", y="blue cube 7 0 0")
    )
    grounder.save(starter)

    taught, undone, unclear = Grounder.load(starter).lessons()[-3:]
    assert (taught.number, taught.heard) == (401, "take the red hoop")
    assert (taught.seen, taught.why_not) == ("x (ring red) was picked up", "")
    assert taught.learned == "take(ring_1); red(ring_1)"
    assert taught.new_words == ("hoop = type:ring",)
    assert (undone.learned, undone.why_not) == ("", Setback.NOT_CARRIED_OUT)
    assert unclear.why_not == Setback.UNCLEAR_CHANGE

    assert "401. take the red hoop\n    seen: x" in call("log", "--model", starter).stdout
    lines = call("log", "--model", starter, "--failed", "--json").stdout.splitlines()
    assert [json.loads(each)["number"] for each in lines][-2:] == [402, 403]


def test_it_is_bounded_and_drops_what_is_forgotten():
    grounder = Grounder(Settings(units=10))
    for _ in range(KEPT_LESSONS):
        grounder.learn("cup", frame="cup_1")
    grounder.learn("secret " + "x" * 900, frame="cup_1")
    first, *_, last = lessons = grounder.lessons()
    assert (len(lessons), first.number, len(last.heard)) == (KEPT_LESSONS, 2, 300)
    grounder.forget("secret")
    assert "secret" not in json.dumps(grounder.snapshot().document)
