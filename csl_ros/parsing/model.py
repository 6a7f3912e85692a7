"""Everything that has been learned, and its stored form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from csl_ros.esn import Tagger
from csl_ros.frame import Frame
from csl_ros.lexicon import Lexicon
from csl_ros.lexicon.kinship import Kinship
from csl_ros.notation import format_frame, parse_frame
from csl_ros.parsing.counts import DirichletCounts
from csl_ros.parsing.curve import Curve
from csl_ros.parsing.grammar import Grammar
from csl_ros.parsing.scorer import Scorer
from csl_ros.parsing.search import SearchSettings
from csl_ros.settings import Settings
from csl_ros.support.limits import MAX_CONCEPTS
from csl_ros.text import VECTOR_SIZE, Token, join_tokens
from csl_ros.text.encoder import open_encoder

_MOST_CORRECTIONS = 200


@dataclass(kw_only=True)
class Model:
    reader: Scorer
    grammar: Grammar
    corrections: dict[str, Frame] = field(default_factory=dict)
    """The latest annotations that were misread, so that they hold before they generalise."""

    curve: Curve = field(default_factory=Curve)

    @classmethod
    def empty(cls, settings: Settings) -> "Model":
        tagger = Tagger.build(settings, inputs=VECTOR_SIZE)
        reader = Scorer(
            lexicon=Lexicon(),
            tagger=tagger,
            concepts=(),
            settings=settings,
            kinship=_kinship(settings, download=True),
        )
        return cls(reader=reader, grammar=Grammar(DirichletCounts()))

    def note_annotation(self, tokens: Sequence[Token], frame: Frame, *, misread: bool) -> None:
        sentence = join_tokens(tokens)
        self.corrections.pop(sentence, None)
        if misread:
            self.corrections[sentence] = frame
        if len(self.corrections) > _MOST_CORRECTIONS:
            del self.corrections[next(iter(self.corrections))]

    def to_json(self) -> dict[str, Any]:
        return {
            "lexicon": self.reader.lexicon.to_json(),
            "concepts": list(self.reader.columns),
            "habits": self.grammar.habits.to_json(),
            "corrections": {
                sentence: [format_frame(frame), [action.label for action in frame.actions]]
                for sentence, frame in self.corrections.items()
            },
            "curve": [list(run) for run in self.curve.runs],
        }

    @classmethod
    def restore(
        cls,
        stored: Mapping[str, Any],
        arrays: Mapping[str, NDArray[np.floating]],
        settings: Settings,
    ) -> "Model":
        if max(len(stored["concepts"]), len(arrays["weights"])) > 2 * MAX_CONCEPTS:
            raise ValueError("it has too many concepts")
        reader = Scorer(
            lexicon=Lexicon.from_json(stored["lexicon"]),
            tagger=Tagger.from_arrays(arrays, settings, inputs=VECTOR_SIZE),
            concepts=stored["concepts"],
            settings=settings,
            # What a stored model names is never fetched: it may come from a stranger.
            kinship=_kinship(settings, download=False),
        )
        # Arrays that do not fit each other fail here, and not at the first utterance.
        reader.options(reader.hear([Token("")]), SearchSettings())
        return cls(
            reader=reader,
            grammar=Grammar(DirichletCounts.from_json(stored["habits"])),
            corrections={text: parse_frame(*each) for text, each in stored["corrections"].items()},
            curve=Curve(stored.get("curve", ())),
        )


def _kinship(settings: Settings, *, download: bool) -> Kinship | None:
    if not settings.encoder:
        return None
    return Kinship(open_encoder(settings.encoder, settings.encoder_source, download=download))
