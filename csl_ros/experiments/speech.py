"""Measurements on free speech: Rollins' child-directed talk, and GoLD's descriptions."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from random import Random

from csl_ros.datasets.corpora import Description, read_descriptions, read_gold_lexicon
from csl_ros.episode import Episode
from csl_ros.errors import InputError
from csl_ros.experiments import folds
from csl_ros.experiments.bag_of_words import BagOfWords
from csl_ros.experiments.figures import Figure, Figures, share
from csl_ros.experiments.mishearing import Mishearer
from csl_ros.experiments.trial import Pupil, Trial
from csl_ros.lexicon import LexiconEntry
from csl_ros.scene import TYPE, Scene, SceneObject
from csl_ros.text import tokenize

_IN_VIEW = 4


def rollins(trial: Trial) -> list[Episode]:
    """Always in the order in which it was said."""
    return trial.episodes("rollins")


def rollins_lexicon(trial: Trial, pupil: Pupil) -> Figures:
    gold = read_gold_lexicon(trial.data / "rollins" / "gold.tsv")
    return lexicon_scores(pupil.listener.grounder.lexicon(), gold)


def lexicon_scores(entries: Sequence[LexiconEntry], gold: Collection[tuple[str, str]]) -> Figures:
    """Every entry counts, phrases too. A cut keeps all the entries of one strength, or none."""
    right = {(word, f"{TYPE}:{label}") for word, label in gold}

    def f_score(kept: Sequence[LexiconEntry]) -> Figure:
        hits = len(right.intersection((each.word, each.concept) for each in kept))
        return Figure(2 * hits / max(len(kept) + len(right), 1), "", len(kept))

    best, kept = f_score([]), []
    ranked = sorted(entries, key=lambda each: -each.strength)
    for _, tied in groupby(ranked, lambda each: each.strength):
        kept += list(tied)
        best = max(best, f_score(kept), key=lambda each: each.value or 0)
    return {"F as accepted": f_score([e for e in entries if e.accepted]), "F at the best cut": best}


def descriptions(trial: Trial) -> list[Description]:
    return read_descriptions(trial.data / "gold" / "descriptions.tsv")


def gold_split(
    trial: Trial, *, spoken: bool = False
) -> tuple[list[Episode], list[tuple[Episode, str]]]:
    """Training episodes, and test episodes with the id of the object that is meant."""
    described = descriptions(trial)
    if spoken:
        random, ear = trial.random("mishearing"), Mishearer(each.text for each in described)
        described = [
            each._replace(text=ear.transcribe(each.text, random) or each.text) for each in described
        ]
    cases = list(_among_distractors(described, trial.random("distractors")))
    training, tests = folds.split(cases, [each.instance for each in described], trial.seed)
    heard = {tuple(tokenize(episode.text)) for episode, _ in training}
    unseen = (case for case in tests if tuple(tokenize(case[0].text)) not in heard)
    return trial.lessons(episode for episode, _ in training), trial.limited(unseen)


def gold_training(trial: Trial, *, spoken: bool = False) -> list[Episode]:
    return gold_split(trial, spoken=spoken)[0]


def gold_referents(trial: Trial, pupil: Pupil, *, spoken: bool = False) -> Figures:
    lessons, tests = gold_split(trial, spoken=spoken)
    verdicts, bag = [], BagOfWords(lessons)
    for episode, meant in tests:
        meaning = pupil.parse(episode.text, episode.scene)
        named = [meaning.referents.get(each) for each in meaning.frame.entities[:1]]
        verdicts.append(named == [(meant,)])
    ours, theirs = share(verdicts), share(bag.choice(each) == meant for each, meant in tests)
    lead = Figure((ours.value or 0) - (theirs.value or 0), " points", ours.count)
    return {"right object": ours, "bag of words": theirs, "lead": lead}


def _among_distractors(
    described: Sequence[Description], random: Random
) -> Iterator[tuple[Episode, str]]:
    types = sorted({each.type for each in described})
    if len(types) < _IN_VIEW:
        raise InputError(f"GoLD needs {_IN_VIEW} types of object or more, not {len(types)}")
    for label, text, _ in described:
        shown = [label, *random.sample([each for each in types if each != label], _IN_VIEW - 1)]
        objects = [
            SceneObject(id=f"o{number}", attributes={TYPE: each})
            for number, each in zip(random.sample(range(_IN_VIEW), _IN_VIEW), shown, strict=True)
        ]
        scene = Scene(objects=tuple(random.sample(objects, _IN_VIEW)))
        yield Episode(text=text, scene=scene), objects[0].id
