"""The report, in the real Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from csl_ros.cli.main import main
from csl_ros.datasets.episodes import write_episodes
from csl_ros.datasets.lessons import example_table
from csl_ros.episode import Episode
from csl_ros.grounder import Grounder
from csl_ros.interaction.dialogue.guide import shown
from csl_ros.notation import parse_frame
from looking import assert_accessible, colours_under_labels, label, settled, thing

TABLE = example_table()
ARABIC, CHINESE = "خذ المكعب الأحمر", "拿起红色的方块"


@pytest.fixture
def report(tab, starter, tmp_path):
    def open_(episodes):
        write_episodes(file := tmp_path / "episodes.jsonl", episodes)
        page = tmp_path / "report.html"
        assert main(["report", str(file), "--model", str(starter), "-o", str(page)]) == 0
        tab.goto(page.as_uri())

    return open_


def done(text, what, **fields):
    return Episode(text=text, scene=TABLE, after=shown(TABLE, what), **fields)


def test_it_opens_on_the_misread_and_marks_what_is_wrong(report, tab, starter):
    grounder, frame = Grounder.load(starter), "take(cube_1); yellow(cube_1)"
    grounder.learn("take the blue cube", frame=frame)
    grounder.save(starter)
    report(
        [
            Episode(text="take the blue cube", frame=parse_frame(frame)),
            done("take the green cube", "o4"),
            done("take the zub", "o2"),
            done("put the red cube on the blue cube", "o1 on o3"),
            Episode(text="the red cube", scene=TABLE, frame=parse_frame("blue(cube_1)")),
            *(Episode(text=each, scene=TABLE) for each in (ARABIC, CHINESE)),
            *(Episode(text=f"take the red cube {number}") for number in range(113)),
        ]
    )
    rows, why = tab.locator("#utterances button"), tab.locator("#explanation")
    expect(tab.locator("#utterances h3")).to_contain_text(
        ["Wrong, and yet ok", "does not know", "Several things fit", "Another frame"]
    )
    expect(rows).to_have_count(4)
    expect(why).to_contain_text("the target is wrong")
    expect(tab.locator("#words mark").first).to_be_visible()
    expect(why.locator("code mark")).to_have_text(["move(cube_1, above, cube_2)", "blue(cube_2)"])
    expect(tab.locator("#labels .ghosts")).to_have_text("goes here")
    expect(tab.locator("#labels .shown")).to_have_text("was put here")
    assert_accessible(tab)

    rows.last.click()
    expect(why.locator("code mark")).to_have_text(["red(cube_1)"])
    expect(why).to_contain_text("It lacks blue(cube_1)")
    expect(tab.locator("#labels .ghosts")).to_have_count(0)

    tab.get_by_label("Which sentences").select_option("all")
    rows.first.click()
    expect(why).to_contain_text("remembered from an annotation")
    for text, direction in ((ARABIC, "rtl"), (CHINESE, "ltr")):
        expect(rows.get_by_text(text, exact=True)).to_have_css("direction", direction)
    for _ in range(2):
        tab.get_by_role("button", name="Next").click()
    expect(tab.locator("#rows")).to_have_text("101 to 120 of 120")
    rows.last.click()
    expect(why.locator("b")).to_have_text("take the red cube 112")
    tab.get_by_label("Find a sentence").fill("On  The BLUE")
    expect(rows).to_have_count(1)
    tab.get_by_label("Search").fill("the red cube")
    expect(tab.locator("#lexicon")).to_contain_text("color:red")
    expect(tab.locator("#lexicon")).to_contain_text("type:cube")


def test_labels_sit_on_their_objects_however_the_scene_is_turned(report, tab, table):
    scene = table(
        a="red cube 3 3 0",
        b="blue cube 3 3 1",
        c="green prism 3 3 2",
        d="blue cube 4 3 0",
        e="red cube 7 7 0",
        f="green cube 7 7 1",
        g="red prism 0 0 0",
    )
    report([Episode(text="hello", scene=replace(scene, heading=0.4, robot=(-2, 3, 0)))])
    expect(thing(tab, "c")).to_contain_text("prism, color: green, on b")
    expect(tab.locator("#labels .robot")).to_be_visible()
    channels = {x.id: ("red", "green", "blue").index(x.attributes["color"]) for x in scene.objects}
    places = set()
    for keys in ([], ["ArrowLeft"] * 4, ["ArrowLeft"] * 6, ["ArrowDown", "ArrowDown", "-"]):
        for key in keys:
            tab.locator("#stage").press(key)
        found = colours_under_labels(tab)
        assert {"c", "f", "g"} < found.keys()
        for name, colour in found.items():
            assert colour[channels[name]] > 2 * sorted(colour)[1], (keys, name, colour)
        places.add(label(tab, "g").bounding_box()["x"])
    assert len(places) == 4
    tab.get_by_role("button", name="Robot's view").click()
    settled(tab)
    label(tab, "g").click()
    expect(thing(tab, "g")).to_have_attribute("aria-pressed", "true")
