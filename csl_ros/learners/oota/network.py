"""The sentence-level echo state network of Oota et al. (2022), sections 3.1 to 3.3."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from csl_ros.esn.readout import Doubles, ForceReadout
from csl_ros.esn.reservoir import Floats, Reservoir

# Sentences that run side by side, and states in one exact RLS update.
_SENTENCES_AT_ONCE = 256
_STATES_AT_ONCE = 128


@dataclass(frozen=True, kw_only=True)
class NetworkSettings:
    radius: float
    leak: float
    density: float
    ridge: float
    input_scale: float = 1.0
    bias_scale: float = 1.0


class SentenceNetwork:
    """Each sentence is an array with a row for each word, and has one target.

    A row is the word's input to each unit, so one-hot words need a look-up and no product.
    `continual` trains on the state after every word, and otherwise the last one counts alone.
    `single_words` also trains on each word as a sentence of its own, with the same target.
    """

    def __init__(
        self,
        reservoir: Reservoir,
        *,
        outputs: int,
        ridge: float,
        continual: bool = False,
        single_words: bool = False,
    ) -> None:
        self.reservoir, self._ridge = reservoir, ridge
        self._continual, self._single_words = continual, single_words
        self.readout = ForceReadout(features=len(reservoir.bias) + 1, outputs=outputs, ridge=ridge)

    def learn(self, sentences: Sequence[Floats], targets: Doubles) -> None:
        """FORCE (equations 3 to 5). Several sentences give what they would one after another."""
        for states, wanted in self._samples(sentences, targets):
            for at in range(0, len(states), _STATES_AT_ONCE):
                block = slice(at, at + _STATES_AT_ONCE)
                self.readout.learn(states[block], wanted[block])

    def fit(self, sentences: Sequence[Floats], targets: Doubles) -> None:
        """Offline: ridge regression on all the sentences at once."""
        (self.readout.weights,) = self.ridge_path(sentences, targets, [self._ridge])

    def ridge_path(
        self, sentences: Sequence[Floats], targets: Doubles, ridges: Sequence[float]
    ) -> Iterator[Doubles]:
        """The weights that each ridge would give, from one reading of the sentences."""
        from scipy.linalg import blas, solve  # slow to import, and no parse needs it

        weights = self.readout.weights
        gram, moments = np.zeros((weights.shape[1],) * 2), np.zeros_like(weights.T)
        for states, wanted in self._samples(sentences, targets):
            gram += blas.dsyrk(1.0, states.T)
            moments += states.T @ wanted
        for ridge in ridges:
            yield solve(gram + ridge * np.eye(len(gram)), moments, assume_a="sym").T

    def predict(self, sentences: Sequence[Floats]) -> Doubles:
        return self.readout.predict(self.final_states(sentences))

    def final_states(self, sentences: Sequence[Floats]) -> Doubles:
        return np.vstack([self._final_states(sentences[each]) for each in _chunks(len(sentences))])

    def activations(self, sentence: Floats) -> Doubles:
        """The outputs after each word."""
        return self.readout.predict(_with_bias(self.reservoir.echo(sentence)))

    def _final_states(self, sentences: Sequence[Floats]) -> Doubles:
        return _with_bias(np.array([each[-1] for each in self.reservoir.echo_all(sentences)]))

    def _samples(
        self, sentences: Sequence[Floats], targets: Doubles
    ) -> Iterator[tuple[Doubles, Doubles]]:
        for chunk in _chunks(len(sentences)):
            batch = sentences[chunk]
            each_word = np.repeat(targets[chunk], [len(each) for each in batch], axis=0)
            if self._continual:
                yield _with_bias(np.vstack(self.reservoir.echo_all(batch))), each_word
            else:
                yield self._final_states(batch), targets[chunk]
            if self._single_words:
                yield self._final_states(list(np.vstack(batch)[:, None])), each_word


def _chunks(count: int) -> Iterator[slice]:
    return (slice(*ends) for ends in pairwise([*range(0, count, _SENTENCES_AT_ONCE), count]))


def _with_bias(states: Floats) -> Doubles:
    return np.hstack([np.ones((len(states), 1)), states])
