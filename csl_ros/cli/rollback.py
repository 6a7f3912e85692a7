"""Go back to a snapshot. The model that it replaces is kept in DIR.before-rollback-N."""

import argparse
from contextlib import closing
from pathlib import Path

from csl_ros.cli.options import add_model_options
from csl_ros.cli.output import as_json
from csl_ros.grounder import Grounder
from csl_ros.storage import snapshots
from csl_ros.storage.keeper import ModelKeeper


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser, prints="the summary")
    parser.add_argument("--to", type=Path, metavar="DIR", help="default: the latest snapshot")


def run(arguments: argparse.Namespace) -> int:
    source = arguments.to or snapshots.latest(arguments.model)
    earlier = Grounder.load(source)
    with closing(ModelKeeper.open(arguments.model, earlier.settings)) as keeper:
        copy = keeper.replace(earlier, "rollback")
    summary = {"snapshot": str(source), "pairs_learned": earlier.pairs_learned, "old": str(copy)}
    sentence = "Went back to {snapshot}, of {pairs_learned} pairs. The old model is in {old}."
    print(as_json(summary) if arguments.json else sentence.format_map(summary))
    return 0
