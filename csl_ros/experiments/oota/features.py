"""The ways in which the paper turns words into input (section 4.1), with BERT read two ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from csl_ros.esn.reservoir import Floats
from csl_ros.experiments.oota.task import Task
from csl_ros.settings import BERT, GLOVE
from csl_ros.text.encoder import open_encoder, unit_rows

ONE_HOT, TUNED_BERT = "one-hot", "bert-tuned"
IN_CONTEXT = {"bert-tuned-words": TUNED_BERT, "bert-words": BERT}
"""Those that take each word alone, and the encoder that reads it within its sentence."""

ENCODERS = (ONE_HOT, GLOVE, TUNED_BERT, "bert-tuned-words", BERT, "bert-words")

_MARKS = 2  # BEGIN and END


@dataclass(frozen=True, kw_only=True)
class Features:
    """A sentence is a list of rows of `table`, from BEGIN to END. Each mark has its own input."""

    table: Floats
    training: list[NDArray[np.intp]]
    test: list[NDArray[np.intp]]


def encode(task: Task, encoder: str, source: str, seed: int) -> Features:
    """Nothing is fitted to the test set. `source` is the GloVe file or the BERT model."""
    sentences = [each.words for each in (*task.training, *task.test)]
    count = len(task.training)
    words = list(dict.fromkeys(word for each in sentences for word in each))
    places = {word: at for at, word in enumerate(words)}
    rows: Sequence[Sequence[int]] = [[places[word] for word in each] for each in sentences]
    if encoder == ONE_HOT:  # a word that training lacks gives no input
        trained = max(max(each) for each in rows[:count]) + 1
        vectors = np.eye(len(words), trained, dtype=np.float32)
    elif encoder == GLOVE:
        (vectors,) = open_encoder(GLOVE, source).encode([words])
    else:
        bert: Any = open_encoder(BERT, source, cache=True)
        if IN_CONTEXT.get(encoder, encoder) == TUNED_BERT:
            bert = bert.tuned(sentences[:count], task.targets(task.training), seed)
        if encoder in IN_CONTEXT:
            vectors = np.vstack(bert.encode([[word] for word in words]))
        else:
            vectors, ends = np.vstack(bert.encode(sentences)), np.cumsum([*map(len, sentences)])
            rows = [range(end - len(each), end) for each, end in zip(sentences, ends, strict=True)]
        # BERT's vectors all lean one way, which says nothing about the word.
        vectors -= vectors[[at for each in rows[:count] for at in each]].mean(axis=0)
    table = np.pad(unit_rows(vectors), ((_MARKS, 0), (_MARKS, 0)))
    table[:_MARKS, :_MARKS] = np.eye(_MARKS)
    marked = [np.array([0, *(at + _MARKS for at in each), 1]) for each in rows]
    return Features(table=table, training=marked[:count], test=marked[count:])
