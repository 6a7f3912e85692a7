"""`csl explain`, `chat` and `report`."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from csl_ros.datasets.bag_writer import write_bag
from csl_ros.datasets.episodes import write_episodes
from csl_ros.datasets.lessons import generate_lessons
from csl_ros.grounder import Grounder
from csl_ros.notation import parse_frame

MARKUP = "</script><img src=x onerror=window.hacked=1><!--"


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("um, take the red cube", "cube_1 fits o1."),
        ("take the green cube", "Several things fit cube_1"),
        ("take the white cube", "Nothing in the scene fits cube_1"),
        ("take the zub cube", 'accounts for "zub"'),
        ("don't take the red cube", "negation"),
        ("um", "no well-formed frame"),
    ],
)
def test_explain_gives_the_reason_for_each_status(run, starter_folder, sentence, reason):
    assert reason in run("explain", sentence, "--model", starter_folder, "--table")


def test_explain_agrees_with_parse_on_an_episode(run, starter_folder, tmp_path):
    write_episodes(file := tmp_path / "a.jsonl", generate_lessons(3, seed=1))
    options = ("--model", starter_folder, "--input", file, "--json")
    parsed = json.loads(run("parse", *options).splitlines()[1])
    view = json.loads(run("explain", *options, "--episode", 2))
    assert parsed.items() <= view.items()
    assert view["alternatives"][0]["frame"] == parsed["frame"]
    assert {len(each) for each in view["activations"].values()} == {len(view["tokens"])}
    assert "has 3 episodes" in run("explain", *options, "--episode", 4, status=1)


def test_chat_asks_back_and_keeps_only_what_is_taught(run, starter, contents):
    before = contents(starter)
    lines = "/why\ntake the green cube\nthe one in the corner\n/means take(\n/what\n/quit\nhello\n"
    said = run("chat", "--model", starter, "--table", typed=lines)
    for expected in ("ambiguous", "o4 held", "say a sentence first", "/define WORD"):
        assert expected in said
    assert "hello" not in said
    assert contents(starter) == before

    lines = "take the zub cube\n/means take(cube_1); red(cube_1)\n/define deep sea color:blue\n"
    said = run("chat", "--model", starter, "--table", typed=lines + "take the deep sea cube\n")
    assert "o2 held" in said
    assert Grounder.load(starter).parse("grab the zub prism").frame.attributes[0].label == "red"


def test_labels_cannot_steer_the_terminal(run, starter):
    run("lexicon", "--model", starter, "--define", "zub", "type:\x1b[2Jx")
    assert "\x1b" not in run("lexicon", "--model", starter)
    assert "\x1b" not in run("explain", "take the zub", "--model", starter)


def test_report_shows_a_model_on_episodes_as_text(run, tab, starter_folder, tmp_path):
    *lessons, last = generate_lessons(6, seed=1, kinds=["description"])
    odd = replace(last, text=f"{last.text} {MARKUP}", frame=parse_frame("cup_1"))
    write_episodes(file := tmp_path / "<b>.jsonl", [odd, *lessons])
    run("report", file, "--model", starter_folder, "-o", page := tmp_path / "report.html")
    tab.goto(page.as_uri())
    expect(tab.locator("h1")).to_contain_text("<b>.jsonl")
    tab.get_by_label("Which sentences").select_option("all")
    expect(tab.locator("#utterances button")).to_have_count(6)
    expect(tab.locator("#things button").first).to_be_visible()
    expect(tab.locator("form")).to_have_count(0)
    tab.locator("#utterances").get_by_text("Wrong: it means cup_1").click()
    expect(tab.locator("#explanation b")).to_have_text(odd.text)
    assert tab.evaluate("window.hacked ?? document.images.length") == 0
    assert "no HTML file" in run("report", starter_folder, "-o", file, status=1)


def test_report_learns_a_bag_from_nothing_and_pages_a_large_lexicon(run, tab, starter, tmp_path):
    write_bag(tmp_path / "bag", generate_lessons(30, seed=0))
    run("report", tmp_path / "bag", "--last", 5, "-o", page := tmp_path / "report.html")
    tab.goto(page.as_uri())
    expect(tab.locator("#curve .dot")).to_have_count(3)
    tab.get_by_label("Which sentences").select_option("all")
    expect(tab.locator("#utterances button")).to_have_count(5)

    rows = "".join(f"{number},type:t{number % 500}\n" for number in range(5000))
    (words := tmp_path / "words.csv").write_text("word,concept\n" + rows)
    run("lexicon", "--model", starter, "--import", words)
    run("report", starter, "-o", page)
    tab.goto(page.as_uri())
    expect(tab.locator("#lexicon tr")).to_have_count(101)
    tab.get_by_role("button", name="Show more").click()
    expect(tab.locator("#lexicon tr")).to_have_count(201)
    tab.get_by_label("Search").fill("4999")
    expect(tab.locator("#lexicon tr").last).to_contain_text("type:t499")
