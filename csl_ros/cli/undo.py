"""Take a recent lesson back, as if it had never been given. `csl log` has the numbers."""

import argparse
from contextlib import closing

from csl_ros.cli.options import add_model_options, positive
from csl_ros.cli.output import as_json
from csl_ros.storage.keeper import ModelKeeper


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser, prints="the summary")
    parser.add_argument("number", nargs="?", type=positive, metavar="N", help="default: the last")


def run(arguments: argparse.Namespace) -> int:
    with closing(ModelKeeper.open(arguments.model, create=False)) as keeper:
        number = arguments.number or keeper.grounder.pairs_learned
        keeper.undo(number)
    summary = {"undone": number, "pairs_learned": keeper.grounder.pairs_learned}
    sentence = "Lesson {undone} is undone. The model has {pairs_learned} pairs."
    print(as_json(summary) if arguments.json else sentence.format_map(summary))
    return 0
