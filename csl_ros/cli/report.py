"""Write the views of the live page as one HTML file, for a model, a recording or both."""

import argparse
from collections import deque
from collections.abc import Iterable
from pathlib import Path

from csl_ros import storage
from csl_ros.cli.model import open_listener
from csl_ros.cli.options import add_language_option, positive
from csl_ros.cli.sources import add_topic_options, open_episodes, topics_of
from csl_ros.datasets.episodes import FIELDS
from csl_ros.episode import Episode
from csl_ros.errors import InputError, blamed_on
from csl_ros.experiments.evaluation import score
from csl_ros.interaction.listener import Listener
from csl_ros.notation import format_frame
from csl_ros.report.document import report_page
from csl_ros.report.reasons import describe_goal
from csl_ros.report.views import View, explanation_view, model_view
from csl_ros.storage.json_values import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="episodes or a bag, to show explained")
    add("--model", type=Path, metavar="DIR", help="without it, a new model learns FILE, in memory")
    add("--say", action="append", default=[], metavar="SENTENCE", help="one more to explain")
    add("--last", type=positive, default=100, metavar="N", help="show N episodes (default: 100)")
    add("-o", "--output", type=Path, default="report.html", metavar="HTML", help="or %(default)s")
    add_language_option(parser)
    add_topic_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.file and not arguments.model and (arguments.file / storage.MANIFEST).is_file():
        arguments.model, arguments.file = arguments.file, None
    if not (arguments.model or arguments.file):
        raise InputError("give --model DIR, a file of episodes or a bag, or both")
    if arguments.output.is_file() and arguments.output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{arguments.output} exists, and is no HTML file; name another")
    listener = open_listener(arguments)
    shown = _recorded(listener, arguments) if arguments.file else []
    for text in arguments.say:
        shown.append(explanation_view(listener, as_text(text, "the sentence"), None))
    names = (each.resolve().name for each in (arguments.model, arguments.file) if each)
    page = report_page(
        " on ".join(names),
        model_view(listener.grounder),
        [{"id": at, **each} for at, each in enumerate(shown)],
    )
    arguments.output.write_text(page, "utf-8", errors="replace")
    print(f"Wrote {arguments.output}.")
    return 0


def _recorded(listener: Listener, arguments: argparse.Namespace) -> list[View]:
    with open_episodes(
        [arguments.file],
        use=FIELDS,
        action_labels=listener.grounder.settings.action_labels,
        topics=topics_of(arguments),
    ) as episodes:
        if arguments.model:
            views = [_judged(listener, *each) for each in deque(episodes, arguments.last)]
        else:
            views = list(deque(_while_learning(listener, episodes), arguments.last))
    if not views:
        raise InputError(f"no episodes in {arguments.file}")
    return views


def _while_learning(listener: Listener, episodes: Iterable[tuple[str, Episode]]) -> Iterable[View]:
    for place, each in episodes:
        yield _judged(listener, place, each)
        with blamed_on(place):
            listener.learn_episode(each)


def _judged(listener: Listener, place: str, episode: Episode) -> View:
    with blamed_on(place):
        found = listener.explain(episode.text, episode.scene)
    outcome, wrong = score(episode, found.interpretation), ""
    if outcome.right_goal is False:
        wrong = f"Wrong: the person's goal was {describe_goal(outcome.demonstrated)}"
    elif episode.frame and not outcome.exact:
        wrong = f"Wrong: it means {format_frame(episode.frame)}"
    view = explanation_view(listener, episode.text, episode.scene, found)
    return {**view, "source": Path(place).name, "wrong": wrong}
