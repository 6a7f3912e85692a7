"""What an open page costs the node, and how quick the page is, with a lexicon of 5000 words.

Rounds with the page node and a Chromium tab alternate with rounds that have neither. A round must
be long enough to hold several listings of the lexicon, or it would hide their cost.
"""

import argparse
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from playwright.sync_api import Page, expect

from benchmarks.browser import open_tab
from benchmarks.ros import NAMESPACE, Client, ros_client, running
from benchmarks.timing import CROWDED, milliseconds, report, taught
from csl_ros.cli.options import positive
from csl_ros.datasets.lessons import generate_lessons
from csl_ros.experiments.alterations import invented_words
from csl_ros.nodes.common.command import node_command

ROUNDS = 4
CONCEPTS = 500
# Reading a height makes the browser lay the page out.
TIME_SEARCHES = """() => ["", "b", "ba", "type:", "zz", "color", "kind12", ""].map((text) => {
  const [box, started] = [document.getElementById("search"), performance.now()];
  box.value = text;
  box.dispatchEvent(new Event("input"));
  return document.body.offsetHeight && performance.now() - started;
})"""


@contextmanager
def watched(client: Client, tab: Page, log: Path) -> Iterator[float]:
    """Gives the milliseconds from opening the page until its lexicon is shown."""

    def load() -> None:
        tab.goto(address)
        expect(tab.locator("#shown")).to_contain_text(re.compile("[1-9]"))

    with log.open("wb") as file, running(node_command("page", NAMESPACE, {"port": 0}), file):
        client.until(lambda: "http" in log.read_text())
        address = re.findall(r"http://\S+", log.read_text())[0]
        client.pause(2)
        yield milliseconds(load)
        expect(tab.locator("#words")).to_be_visible()
        tab.goto("about:blank")


def measure(client: Client, tab: Page, folder: Path, words: int, utterances: int) -> None:
    grounder, names = taught(400), islice(invented_words(Random(0)), words)
    grounder.define((word, f"type:kind{at % CONCEPTS}") for at, word in enumerate(names))
    grounder.save(folder / "model")
    tests = list(generate_lessons(utterances, seed=1, kinds=["command"], objects=CROWDED))
    parameters = {"model_dir": str(folder / "model"), "mode": "teach"}
    alone, with_page, loads, searches = [], [], [], []
    counts: dict[str, str] = {}

    def note(report: Any) -> None:
        for status in report.status:
            counts.update({each.key: each.value for each in status.values})

    client.node.create_subscription(DiagnosticArray, "/diagnostics", note, 1)
    with running(node_command("grounder", NAMESPACE, parameters)):
        client.until(client.text.get_subscription_count)
        client.among_scenes(tests[:5], client.ask)
        for at in range(ROUNDS):
            alone += client.among_scenes(tests[at::ROUNDS], client.ask)[0]
            with watched(client, tab, folder / "log") as load:
                with_page += client.among_scenes(tests[at::ROUNDS], client.ask)[0]
                loads.append(load)
                searches += tab.evaluate(TIME_SEARCHES)
        client.pause(3)
    report(
        "utterance to frame, with the page open",
        ms=median(with_page),
        alone_ms=median(alone),
        times_as_long=median(b / a for a, b in zip(alone, with_page, strict=True)),
        on_average=mean(with_page) / mean(alone),
        scenes_sent=client.scenes_sent,
        scenes_received=int(counts["scenes"]),
        scenes_skipped=int(counts.get("skipped_scenes", 0)),
    )
    report(
        f"the page, with {grounder.vocabulary_size} words",
        load_ms=median(loads),
        search_ms=median(searches),
        slowest_search_ms=max(searches),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=positive, default=5000, help="default: %(default)s")
    parser.add_argument("--utterances", type=positive, default=400, help="default: %(default)s")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ros_client() as client, open_tab() as tab:
        measure(client, tab, Path(folder), arguments.words, max(arguments.utterances, ROUNDS))


if __name__ == "__main__":
    main()
