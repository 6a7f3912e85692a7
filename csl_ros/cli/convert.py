"""Write a public corpus, as its makers released it, as an episode file."""

import argparse
from dataclasses import replace
from pathlib import Path

from csl_ros.cli.options import count
from csl_ros.datasets import juven
from csl_ros.datasets.episodes import write_episodes
from csl_ros.datasets.gold import read_gold
from csl_ros.datasets.rollins import read_rollins
from csl_ros.datasets.treebank import read_treebank
from csl_ros.episode import Episode
from csl_ros.errors import InputError

_SOURCES = {
    "robot": "the folder of commands.txt, annotation.txt and configuration.txt",
    "rollins": "the folder of words.txt and objects.txt",
    "gold": "the table of descriptions",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    corpora = parser.add_subparsers(dest="corpus", required=True)
    for name, source in _SOURCES.items():
        corpora.add_parser(name, help=f"from {source}").add_argument("source", type=Path)
    generated = corpora.add_parser("juven", help="generated from Juven's grammar")
    generated.add_argument("--objects", type=count, default=4, metavar="N", help="4 to 50")
    generated.add_argument("--count", type=count, default=1000, metavar="N", help="sentences")
    generated.add_argument("--seed", type=count, default=0, metavar="N", help="random seed")
    for each in corpora.choices.values():
        each.add_argument("--output", type=Path, required=True, metavar="FILE", help="a new file")


def run(arguments: argparse.Namespace) -> int:
    if arguments.output.is_file():
        raise InputError(f"{arguments.output} exists; name a new file")
    episodes = _read(arguments)
    write_episodes(arguments.output, episodes)
    print(f"Wrote {len(episodes)} episodes to {arguments.output}.")
    return 0


def _read(arguments: argparse.Namespace) -> list[Episode]:
    match arguments.corpus:
        case "robot":
            return list(read_treebank(arguments.source).values())
        case "rollins":
            return read_rollins(arguments.source)
        case "gold":
            # Only the object is labelled, so no frame is claimed.
            _, pairs = read_gold(arguments.source, None, seed=0)
            return [replace(each._replace(seen=each.said).episode(), frame=None) for each in pairs]
    (pairs,) = juven.generate(arguments.objects, (arguments.count,), arguments.seed)
    return [each.episode() for each in pairs]
