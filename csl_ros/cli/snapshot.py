"""Copy a model to DIR.snapshot-N, for csl rollback. A node may be running on it."""

import argparse

from csl_ros.cli.options import add_model_options
from csl_ros.cli.output import as_json
from csl_ros.grounder import Grounder
from csl_ros.storage import snapshots


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser, prints="the snapshot's folder")


def run(arguments: argparse.Namespace) -> int:
    grounder = Grounder.load(arguments.model)
    copy, pairs = snapshots.keep(grounder, arguments.model), grounder.pairs_learned
    summary = {"snapshot": str(copy), "pairs_learned": pairs}
    print(as_json(summary) if arguments.json else f"{copy} holds the model of {pairs} pairs.")
    return 0
