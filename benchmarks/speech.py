"""Measure how well the simulated tutor is heard, by a robot that starts with no words.

Each lesson is spoken, segmented, transcribed and learned from, with the tutor's own layouts as
scenes. The prompt is what the lexicon has accepted so far. New commands follow.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import count

from threadpoolctl import threadpool_limits

from csl_ros.episode import Episode
from csl_ros.grounder import Grounder
from csl_ros.interaction.phrasebook import Phrasebook
from csl_ros.interpretation import Status
from csl_ros.sim.curriculum import lessons, trials
from csl_ros.sim.voice import synthesize
from csl_ros.speech.recogniser import Recogniser, RecogniserSettings
from csl_ros.speech.segmenter import Segmenter
from csl_ros.speech.sound import Sound
from csl_ros.text import tokenize
from csl_ros.world.change import find_change, is_right_goal


@dataclass
class Errors:
    sentences: int = 0
    wrong_sentences: int = 0
    words: int = 0
    wrong_words: int = 0
    misheard: Counter[str] = field(default_factory=Counter)

    def add(self, said: str, heard: str) -> None:
        meant, got = ([token.text for token in tokenize(each)] for each in (said, heard))
        self.sentences += 1
        self.wrong_sentences += meant != got
        self.words += len(meant)
        for change, start, end, *other in SequenceMatcher(None, meant, got).get_opcodes():
            if change != "equal":
                wanted, given = meant[start:end], got[slice(*other)]
                self.wrong_words += max(len(wanted), len(given))
                self.misheard[f"{' '.join(wanted)} > {' '.join(given)}"] += 1

    def summary(self) -> dict[str, object]:
        return {
            "sentences": self.sentences,
            "word_error": round(100 * self.wrong_words / max(self.words, 1), 1),
            "sentence_error": round(100 * self.wrong_sentences / max(self.sentences, 1), 1),
            "misheard": dict(self.misheard.most_common()),
        }


class Ear:
    def __init__(self, settings: RecogniserSettings, seed: int) -> None:
        self._recogniser = Recogniser(settings, Phrasebook.load().forbids)
        self._segmenter = Segmenter()
        self._voices = count(1000 * seed)
        self.cpu_seconds = self.spoken_seconds = 0.0

    def hear(self, text: str, words: Sequence[str], errors: Errors) -> str:
        samples, rate = synthesize(text, next(self._voices))
        started = time.process_time()
        segments = self._segmenter.add(Sound(samples, rate), 0) + self._segmenter.flush()
        heard = " ".join(self._recogniser.transcribe(each.samples, words).text for each in segments)
        self.cpu_seconds += time.process_time() - started
        self.spoken_seconds += len(samples) / rate
        errors.add(text, heard)
        return heard


def is_obeyed(grounder: Grounder, heard: str, trial: Episode) -> bool:
    assert trial.scene is not None
    assert trial.after is not None
    if not tokenize(heard):
        return False
    meaning, shown = grounder.parse(heard, trial.scene), find_change(trial.scene, trial.after)
    return meaning.status is Status.OK and is_right_goal(meaning.goal, shown, trial.scene)


def measure(options: argparse.Namespace) -> dict[str, object]:
    settings = RecogniserSettings(
        model=options.model, window=options.window, quantize=options.quantize
    )
    ear, grounder, taught, tried = Ear(settings, options.seed), Grounder(), Errors(), Errors()

    def known() -> list[str]:
        accepted = (each.word for each in grounder.lexicon() if each.accepted)
        return list(dict.fromkeys(accepted)) if options.prompt else []

    course = list(lessons(options.lessons, options.seed))
    for lesson in course:
        if tokenize(heard := ear.hear(lesson.text, known(), taught)):
            grounder.learn(heard, scene=lesson.scene, after=lesson.after)
    obeyed = sum(
        is_obeyed(grounder, ear.hear(trial.text, known(), tried), trial)
        for trial in trials(options.commands, options.seed, [each.text for each in course])
    )
    return {
        "lessons": taught.summary(),
        "commands": tried.summary(),
        "obeyed": obeyed,
        "cpu_seconds_a_sentence": round(ear.cpu_seconds / (taught.sentences + tried.sentences), 2),
        "real_time_factor": round(ear.cpu_seconds / ear.spoken_seconds, 3),
    }


def main() -> None:
    defaults = RecogniserSettings()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=int, default=150)
    parser.add_argument("--commands", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", default=defaults.model)
    parser.add_argument("--window", type=int, default=defaults.window)
    parser.add_argument("--quantize", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--prompt", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    if options.lessons < 1 or options.commands < 0:
        parser.error("--lessons must be at least 1, and --commands at least 0")
    with threadpool_limits(limits=1):
        print(json.dumps(measure(options), indent=2))


if __name__ == "__main__":
    main()
