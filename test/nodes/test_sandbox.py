"""Teaching on the page, with a real grounder and the real Chromium."""

import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from csl_ros.grounder import Grounder
from looking import assert_accessible, label, middle, settled, thing

MOVE = "put the apfel in the schale"


@pytest.fixture
def kitchen(client, tab, whole_starter_folder, tmp_path):
    model = shutil.copytree(whole_starter_folder, tmp_path / "model")
    command = [sys.executable, "-m", "csl_ros.cli.main", "sandbox", "--port", "0", "--model", model]
    process = client.spawn(list(map(str, command)))
    tab.goto(client.until(lambda: re.search(r"http://\S+", process.output))[0])
    expect(tab.locator("#next")).to_contain_text("The robot asks")
    yield model
    assert process.stop() == 0


def try_out(tab, text):
    tab.get_by_label("A sentence", exact=True).fill(text)
    tab.keyboard.press("Enter")
    expect(tab.locator("#answer b")).to_have_text(text)
    expect(tab.locator("#say")).to_have_attribute("aria-busy", "false")
    return tab.locator("#answer .status")


def drag(tab, name, onto):
    settled(tab).scroll_into_view_if_needed()
    tab.mouse.move(*middle(label(tab, name)))
    tab.mouse.down()
    tab.mouse.move(*middle(label(tab, onto)), steps=3)
    tab.mouse.up()


def test_a_newcomer_teaches_their_words_and_takes_a_lesson_back(kitchen, tab):
    told, totals = tab.locator("#teaching > output"), tab.locator("#totals")
    expect(tab.locator("#status")).to_contain_text("Mode act")
    expect(thing(tab, "cup1")).to_contain_text("on tray")
    untaught = totals.inner_text()
    expect(try_out(tab, MOVE)).to_contain_text("unknown words")
    tab.get_by_role("button", name="Put it aside").click()
    expect(totals).to_have_text(untaught)

    def name(identity, word):
        settled(tab)
        label(tab, identity).click()
        try_out(tab, f"this is the {word}")
        tab.get_by_role("button", name="Teach it as this thing's name").click()
        expect(told).to_contain_text(f"Learned. New: {word} = type:")

    name("apple", "apfel")
    name("spoon", "schale")
    expect(tab.locator("#lessons li").first).to_contain_text("schale = type:spoon")
    name("lamp", "lampe")
    tab.get_by_role("button", name=re.compile("Undo lesson .* schale")).click()
    expect(tab.locator("#taken-back output")).to_contain_text("Undone")
    expect(tab.locator("#reach")).to_have_text("the last 2 can be undone")
    stored = {each.word for each in Grounder.load(kitchen).lexicon()}
    assert stored & {"apfel", "schale", "lampe"} == {"apfel", "lampe"}

    expect(try_out(tab, MOVE)).to_contain_text("unknown words")
    drag(tab, "apple", "bowl")
    expect(told).to_contain_text("schale = type:bowl")
    expect(thing(tab, "apple")).to_contain_text("in bowl")
    drag(tab, "spoon", "tray")  # with no sentence, it only rearranges
    expect(thing(tab, "spoon")).to_contain_text("on tray")
    expect(tab.locator("#reach")).to_have_text("the last 3 can be undone")
    tab.get_by_role("button", name="Tidy up").click()
    expect(thing(tab, "apple")).to_contain_text("on table")
    name("bowl", "schüssel")

    expect(try_out(tab, "put the apfel in the schüssel")).to_contain_text("ok")
    expect(tab.locator("#steps li")).to_contain_text(["move apple within bowl"])
    expect(tab.locator("#labels .referent")).to_have_count(2)
    expect(tab.locator("#labels .ghosts")).to_be_visible()
    thing(tab, "lamp").click()
    assert_accessible(tab)
    tab.get_by_role("button", name="Do it").click()
    expect(thing(tab, "apple")).to_contain_text("in bowl")
    expect(tab.locator("#labels .referent, #labels .ghosts, #steps li")).to_have_count(0)

    try_out(tab, "don't touch the apfel")
    drag(tab, "apple", "tray")
    expect(told).to_contain_text("Nothing was learned")


def test_the_keyboard_alone_or_a_finger_gives_a_demonstration(kitchen, tab):
    def press(name):
        """Tabs on to the control, which must then show that it has the focus."""
        control = tab.locator(name)
        expect(control).to_be_visible()
        for _ in range(60):
            if control.evaluate("(each) => each === document.activeElement"):
                break
            tab.keyboard.press("Tab")
        expect(control).to_be_focused()
        expect(control).to_have_css("outline-style", "solid")
        tab.keyboard.press("Space")

    tab.set_viewport_size({"width": 390, "height": 800})
    tab.keyboard.press("Tab")
    tab.keyboard.type("light the lamp\n")
    expect(tab.locator("#showing")).to_be_visible()
    press('#things [data-id="lamp"]')
    press("#states button")
    expect(lesson := tab.locator("#lessons li").first).to_contain_text("became lit")
    expect(label(tab, "lamp")).to_contain_text("lit")

    try_out(tab, "put out the lamp and take the spoon")
    press("#several")
    press('#things [data-id="lamp"]')
    press("#states button")
    expect(tab.locator("#scene-note")).to_have_text("your demonstration so far")
    tab.locator("#stage").focus()
    press('#things [data-id="spoon"]')
    press("#take")
    expect(thing(tab, "spoon")).to_contain_text("held")
    tab.locator("#stage").focus()
    press("#done")
    expect(lesson).to_contain_text("was picked up")
    expect(tab.locator("#reach")).to_have_text("the last 2 can be undone")

    tab.get_by_role("button", name="Tidy up").click()
    expect(thing(tab, "spoon")).to_contain_text("on table")
    try_out(tab, "put the apple on the tray")
    settled(tab).scroll_into_view_if_needed()
    finger = tab.context.new_cdp_session(tab)
    start, end = (middle(label(tab, each)) for each in ("apple", "tray"))
    for kind, points in (("Start", [start]), ("Move", [end]), ("End", [])):
        touches = [{"x": x, "y": y} for x, y in points]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    expect(lesson).to_contain_text("apple (apple) moved")
