"""The page node and a grounder, in the real Chromium."""

import re
import socket
import threading
from functools import partial
from http.client import HTTPConnection
from http.server import HTTPServer, SimpleHTTPRequestHandler
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from csl_ros.datasets.lessons import example_table
from csl_ros.grounder import Grounder
from csl_ros.scene import Scene, SceneObject
from looking import label

MARKUP = "<img src=x onerror=window.hacked=1></script>"
BOX = "A sentence"


def serve(client):
    node = client.start("page", port=0)
    return client.until(lambda: re.search(r"http://\S+", node.output))[0]


@pytest.fixture
def address(client, starter):
    client.grounder(model_dir=starter, mode="act", max_scene_age=600.0)
    address = serve(client)
    client.until(lambda: client.node.count_publishers("csl/utterance") == 2)
    client.until(lambda: client.node.count_subscribers("csl/frames") == 2)
    client.show(example_table())
    return address


def say(tab, text):
    """The newest utterance, once it is this one and is explained."""
    items = tab.locator("#utterances button")
    count = items.count()
    tab.get_by_label(BOX, exact=True).fill(text)
    expect(tab.locator("#say")).not_to_have_attribute("aria-busy", "true")
    tab.get_by_role("button", name="Say to the robot").click()
    expect(items).to_have_count(count + 1)
    expect(tab.locator("#explanation b")).to_have_text(text)
    return items.first


def hold_posts(held, route):
    if route.request.method == "POST":
        held.append(route)
    else:
        route.continue_()


def test_a_user_speaks_answers_corrects_and_teaches(address, tab, client, starter):
    tab.goto(address)
    expect(tab.locator("#totals")).to_contain_text("400 pairs")
    expect(tab.locator("#things button")).to_have_count(7)
    expect(tab.locator("#status li")).to_contain_text(["act", "Scenes are arriving", "No speech"])
    expect(tab.locator("#curve .dot")).to_have_count(40)

    expect(say(tab, "put the red cube on the blue cube")).to_contain_text("may act")
    expect(tab.locator("#things .referent b")).to_have_text(["o1", "o2"])
    expect(tab.locator("#arrows .ghosts")).to_have_count(1)
    expect(tab.locator("#words tr", has_text="blue")).to_contain_text("target")
    expect(tab.locator("#activations")).to_contain_text("kind: action")

    say(tab, "take the green cube")
    expect(tab.locator("#question")).to_contain_text("green")
    expect(tab.locator("#try")).to_have_text("Answer")
    expect(say(tab, "the one in the corner")).to_contain_text("is(cube_1, within, corner_2)")
    assert [client.next_frame().goal.object for _ in range(3)][2] == "o4"

    expect(say(tab, "take the crimson cube")).to_contain_text("unknown words")
    tab.get_by_label("The right frame").fill("take(cube_1")
    tab.keyboard.press("Enter")
    expect(tab.locator("#correct output.failed")).to_be_visible()
    tab.get_by_label("The right frame").fill("take(cube_1); red(cube_1)")
    tab.keyboard.press("Enter")
    expect(tab.locator("#correct output")).to_contain_text("Learned.")
    expect(say(tab, "grab the crimson pyramid")).to_contain_text("take(prism_1); red(prism_1)")

    tab.get_by_label("Word", exact=True).fill("azure")
    tab.get_by_label("Concept", exact=True).fill("color:blue")
    tab.keyboard.press("Enter")
    tab.get_by_label("Search").fill("AZU")
    expect(tab.locator("#lexicon tr")).to_have_text([re.compile("word"), re.compile("color:blue")])
    expect(tab.locator("#heat td[title]")).to_have_count(1)
    expect(say(tab, "take the azure block")).to_contain_text("may act")
    assert "azure" in {each.word for each in Grounder.load(starter).lexicon()}

    tab.on("dialog", lambda dialog: dialog.accept())
    tab.get_by_label("Forget that azure").click()
    expect(tab.locator("#shown")).to_have_text("0 of 0 pairs")
    expect(say(tab, "take the azure block")).to_contain_text("unknown words")

    client.show(Scene(objects=(SceneObject(id=MARKUP, attributes={"type": MARKUP}),)))
    expect(tab.locator("#things")).to_contain_text(MARKUP)
    expect(say(tab, MARKUP)).to_contain_text(MARKUP)
    assert tab.evaluate("window.hacked ?? document.images.length") == 0
    tab.locator("#utterances button").last.click()
    expect(tab.locator("#labels .referent")).to_have_count(2)


def test_trying_teaches_nothing_and_a_question_expires(client, tab, starter):
    client.grounder(model_dir=starter, mode="both", max_scene_age=600.0, answer_timeout=0.1)
    address = serve(client)
    client.until(lambda: client.node.count_subscribers("csl/frames") == 2)
    tab.goto(address)
    expect(tab.locator("#status")).to_contain_text("No scene is arriving")
    client.show(example_table())
    expect(tab.locator("#status")).to_contain_text("Scenes are arriving")
    tab.get_by_label(BOX, exact=True).fill("خذ المكعب")
    tab.keyboard.press("Enter")
    expect(tab.locator("#answer b")).to_have_css("direction", "rtl")
    expect(tab.locator("#utterances")).to_contain_text("Only tried")
    assert [client.status()[each] for each in ("utterances", "pairs_learned")] == ["0", "400"]

    label(tab, "o3").click()
    expect(tab.locator("#next")).to_contain_text("o3")
    expect(say(tab, "take the green cube")).to_contain_text("may act")
    assert client.next_frame().goal.object == "o3"
    say(tab, "grab the green cube")
    expect(tab.locator("#expiry")).to_be_visible()
    expect(tab.locator("#question")).to_have_css("text-decoration-line", "line-through")
    client.say("take the red cube")
    expect(tab.locator("#status")).to_contain_text("Speech is arriving")


def test_a_late_reply_leaves_alone_what_was_typed_since(address, tab, client):
    tab.goto(address)
    expect(tab.locator("#totals")).to_contain_text("400 pairs")
    say(tab, "take the red cube")
    held = []
    tab.route(re.compile(r"/api/(define|tries|utterances/\d+)$"), partial(hold_posts, held))

    def type_into(fields):
        for name, text in fields.items():
            tab.get_by_label(name, exact=True).fill(text)

    def values(labels):
        return {name: tab.get_by_label(name, exact=True).input_value() for name in labels}

    def send_then_type(form, sent, typed):
        type_into(sent)
        tab.keyboard.press("Enter")
        expect(sending := tab.locator(f"#{form}")).to_have_attribute("aria-busy", "true")
        type_into(typed)
        client.until(lambda: tab.wait_for_timeout(10) or held)  # routes run only in a call
        held.pop().continue_()
        expect(sending).to_have_attribute("aria-busy", "false")
        return values(typed or sent)

    for form, sent, typed in [
        ("correct", {"The right frame": "take(cube_1)"}, {"The right frame": "take("}),
        ("define", {"Word": "azure", "Concept": "color:blue"}, {"Word": "te", "Search": "cub"}),
        ("define", {"Word": "azure", "Concept": " "}, {"Word": "teal"}),
        ("say", {BOX: "take the blue cube"}, {BOX: "now the"}),
        ("say", {BOX: " "}, {BOX: "take"}),
    ]:
        assert send_then_type(form, sent, typed) == typed

    refused = {"Word": "teal", "Concept": " "}
    assert send_then_type("define", refused, {}) == refused
    expect(tab.locator("#define output.failed")).to_be_visible()
    taught = send_then_type("define", {"Word": "teal", "Concept": "color:green"}, {})
    assert taught | values(["Search"]) == {"Word": "", "Concept": "", "Search": "teal"}


def test_other_sites_can_neither_post_nor_read(address, tab, client, tmp_path):
    (tmp_path / "index.html").write_text(
        f"<form method=post enctype=text/plain action={address}api/utterances>"
        """<input name='{"text": "take the red cube", "x": "' value='"}'><button>go</button>"""
    )
    other = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=other.serve_forever, daemon=True).start()
    tab.goto(f"http://localhost:{other.server_port}/")
    outcomes = tab.evaluate(
        """async (address) => {
          const body = '{"text": "take the red cube"}', url = address + "api/utterances";
          const headers = {"Content-Type": "application/json"};
          await fetch(url, {method: "POST", mode: "no-cors", body});
          const tries = [fetch(url, {method: "POST", headers, body}), fetch(address + "api/state")];
          return (await Promise.allSettled(tries)).map((each) => each.status);
        }""",
        address,
    )
    assert outcomes == ["rejected", "rejected"]
    tab.get_by_role("button").click()
    expect(tab.locator("body")).to_contain_text("other sites may not")
    other.shutdown()

    def post(body='{"text": "take the red cube"}', **headers):
        connection = HTTPConnection(urlsplit(address).netloc)
        headers["Content-Type"] = headers.pop("kind", "application/json")
        connection.request("POST", "/api/utterances", body, headers)
        return connection.getresponse().status

    assert post(Host="rebound.example", Origin="http://rebound.example") == 403
    assert [post(Origin="null"), post(kind="text/plain"), post("[]"), post("{")] == [
        403,
        415,
        400,
        400,
    ]
    assert client.status()["utterances"] == "0"
    assert post() == 200
    assert client.next_frame().speaker == "page"


def test_the_page_says_when_there_is_no_grounder(client, tab):
    tab.goto(serve(client))
    expect(tab.get_by_role("alert")).to_contain_text("no grounder")
    expect(tab.locator("#next")).to_contain_text("Start a grounder")
    tab.get_by_label(BOX, exact=True).fill("hello")
    tab.get_by_role("button", name="Say to the robot").click()
    expect(tab.locator("#say output")).to_contain_text("no active grounder")
    expect(tab.get_by_label(BOX, exact=True)).to_have_value("hello")


def test_a_port_in_use_is_one_line(client):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        node = client.start("page", port=taken.getsockname()[1])
        assert node.wait() == 1
    (line,) = node.output.splitlines()
    assert "cannot serve on 127.0.0.1" in line
