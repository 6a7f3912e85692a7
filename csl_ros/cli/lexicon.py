"""List the pairs of word and concept that a model has learned, strongest first."""

import argparse
from dataclasses import asdict

from csl_ros.cli.options import add_model_options
from csl_ros.cli.output import as_json
from csl_ros.grounder import Grounder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser, prints="a line per candidate pair")
    parser.add_argument(
        "--all", action="store_true", help="also list the pairs not accepted, as --json does"
    )


def run(arguments: argparse.Namespace) -> int:
    entries = Grounder.load(arguments.model).lexicon()
    if arguments.json:
        for entry in entries:
            print(as_json(asdict(entry)))
        return 0
    rows = [("word", "concept", "strength", "accepted")] + [
        (entry.word, entry.concept, f"{entry.strength:.3f}", "yes" if entry.accepted else "no")
        for entry in entries
        if entry.accepted or arguments.all
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    return 0
