"""Talk to a model in the terminal. It changes only when you teach it, and is then saved."""

import argparse
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from csl_ros.cli.model import open_listener
from csl_ros.cli.options import add_language_option
from csl_ros.cli.output import details, print_explanation, print_rows, print_table
from csl_ros.cli.scenes import add_scene_options, chosen_episode
from csl_ros.context import Context
from csl_ros.errors import CslError, InputError
from csl_ros.grounder import Grounder
from csl_ros.interaction import Observation, Situation, Utterance
from csl_ros.interaction.dialogue.question import OpenQuestion
from csl_ros.interaction.listener import Listener
from csl_ros.report.views import explanation_view
from csl_ros.scene import Scene
from csl_ros.storage.json_values import as_text
from csl_ros.storage.keeper import ModelKeeper

_HELP = {
    "/why": "explain the last sentence",
    "/means FRAME": "correct it, as in /means take(cube_1); red(cube_1)",
    "/define WORD CONCEPT": "teach a word, as in /define crimson color:red",
    "/forget WORD": "forget a word",
    "/scene": "list what is in view",
    "/quit": "or Ctrl-D",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, required=True, metavar="DIR", help="the model folder")
    add_scene_options(parser)
    add_language_option(parser)


def run(arguments: argparse.Namespace) -> int:
    chat = Chat(open_listener(arguments), arguments.model, chosen_episode(arguments).scene)
    if is_typed := sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  # gives input() editing and a history
        chat.respond("/scene")
        print("Type a sentence, or /help.")
    with suppress(EOFError):
        while (line := input("> " if is_typed else "").strip()) not in ("/quit", "/exit"):
            try:
                chat.respond(as_text(line, "the line"))
            except CslError as error:
                print("csl:", error, file=sys.stderr)
    return 0


class Chat:
    """It locks the folder only to teach, so a node may be running on the model meanwhile."""

    def __init__(self, listener: Listener, folder: Path, scene: Scene | None) -> None:
        self._listener, self._folder, self._scene = listener, folder, scene
        self._question = OpenQuestion(listener, timeout=1)  # no time passes here
        self._sentence, self._context = "", Context()

    def respond(self, line: str) -> None:
        match line.split(maxsplit=1):
            case []:
                pass
            case ["/why"]:
                print_explanation(explanation_view(self._listener, self._last(), self._scene))
            case ["/means", frame]:
                text, phrasebook = self._last(), self._listener.phrasebook
                self._teach(
                    lambda model: Listener(model, phrasebook).learn(
                        text, scene=self._scene, frame=frame
                    )
                )
            case ["/define", pair]:
                self._teach(lambda model: model.define([_word_and_concept(pair)]))
            case ["/forget", word]:
                self._teach(lambda model: model.forget(word))
            case ["/scene"]:
                self._list_scene()
            case [command, *_] if command.startswith("/"):
                print_rows(_HELP)
            case _:
                self._answer(line)

    def _answer(self, text: str) -> None:
        seen = Observation(scene=self._scene, received=0)
        situation = Situation(utterance=Utterance(text=text, received=0), observation=seen)
        meaning = self._listener.parse(text, self._scene, self._context)
        _, meaning = self._question.answer(situation, meaning) or ("", meaning)
        self._question.ask_if_ambiguous("", situation, meaning, self._context)
        self._context = self._context.after(meaning, self._scene)
        self._sentence = text
        print_rows(details(meaning), indent="  ")

    def _last(self) -> str:
        if not self._sentence:
            raise InputError("say a sentence first")
        return self._sentence

    def _teach(self, change: Callable[[Grounder], object]) -> None:
        with closing(ModelKeeper.open(self._folder, create=False)) as keeper:
            keeper.edit(change)
        self._listener.grounder = keeper.grounder
        self._question.drop()
        print("  Saved.")

    def _list_scene(self) -> None:
        if self._scene is None:
            print("There is no scene, so no command can be ok. See --input and --table.")
            return
        print_table(
            [
                (each.id, " ".join(each.attributes.values()), str(each.position or ""))
                for each in self._scene.objects
            ],
            indent="  ",
        )


def _word_and_concept(pair: str) -> tuple[str, str]:
    """Either may have spaces. The concept begins at the word with the colon, or is the last."""
    words = pair.split()
    at = next((at for at, each in enumerate(words) if ":" in each), len(words) - 1)
    if not at:
        raise InputError("give a word and a concept, as in /define crimson color:red")
    return " ".join(words[:at]), " ".join(words[at:])
