"""GoLD's descriptions (Jenkins et al. 2020), with a colour and a place derived from each text.

GoLD labels only the object. The first word of each list below that a text has is taken as said.
"""

from collections import Counter
from pathlib import Path
from random import Random

from csl_ros.datasets.corpora import read_descriptions
from csl_ros.datasets.mentions import Mention, Pair, Vocabulary
from csl_ros.errors import InputError
from csl_ros.text import tokenize

_COLORS = ("red", "orange", "yellow", "green", "blue", "black", "white")
_PLACES = ("left", "right", "top", "bottom", "front", "back")


def read_gold(path: Path | str, objects: int | None, seed: int) -> tuple[Vocabulary, list[Pair]]:
    """The descriptions of the commonest `objects`, or of all, in file order."""
    described = [(label, text, tokenize(text)) for label, text, _ in read_descriptions(path)]
    counts = Counter(label for label, *_ in described)
    if not 0 < (objects := len(counts) if objects is None else objects) <= len(counts):
        raise InputError(f"{path} describes {len(counts)} kinds of object, not {objects}")
    labels = sorted(counts, key=lambda label: (-counts[label], label))[:objects]
    vocabulary, random = Vocabulary(tuple(labels), _COLORS, _PLACES), Random(f"gold {seed}")
    pairs = []
    for label, text, tokens in described:
        if label in labels:
            color, place = (
                next((token.text for token in tokens if token.text in words), "")
                for words in (_COLORS, _PLACES)
            )
            said = Mention(label, color, place)
            pairs.append(Pair(text, (said,), (vocabulary.filled(said, random),)))
    return vocabulary, pairs
