"""The batch model of Frank, Goodman and Tenenbaum (2009): the MAP lexicon of a whole corpus."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

import numpy as np

from csl_ros.errors import InputError
from csl_ros.experiments.sadeghi.corpus import CorpusSituation, Link
from csl_ros.learners.sadeghi.lexicon import SadeghiParameters
from csl_ros.learners.sadeghi.speaker import MOST_ENUMERATED, Doubles

Lexicon = frozenset[Link]


class Posterior:
    """The same speaker, but P_NR sums to one over the vocabulary, as in Frank's model."""

    def __init__(
        self, situations: Sequence[CorpusSituation], parameters: SadeghiParameters
    ) -> None:
        if max(len(each.objects) for each in situations) > MOST_ENUMERATED:
            raise InputError(f"the batch model takes scenes of up to {MOST_ENUMERATED} objects")
        self._parameters = parameters
        self._counts = Counter(word for each in situations for word in each.words)
        # A row is an intention in a situation. Each word has the rows in which it is said.
        intentions = [
            (at, meant)
            for at, each in enumerate(situations)
            for size in range(len(each.objects) + 1)
            for meant in combinations(each.objects, size)
        ]
        self._situation_of = np.array([at for at, _ in intentions])
        self._shares: dict[str, Doubles] = defaultdict(lambda: np.zeros(len(intentions)))
        rows = defaultdict(list)
        for row, (at, meant) in enumerate(intentions):
            for thing in meant:
                self._shares[thing][row] = 1 / len(meant)
            for word in situations[at].words:
                rows[word].append(row)
        self._rows = {word: np.array(each) for word, each in rows.items()}

    def __call__(self, lexicon: Lexicon) -> float:
        """The log posterior, up to a constant."""
        alpha, gamma, kappa = (getattr(self._parameters, n) for n in ("alpha", "gamma", "kappa"))
        names, meanings = Counter(thing for _, thing in lexicon), defaultdict(list)
        for word, thing in sorted(lexicon):
            meanings[word].append(thing)
        other = (1 - gamma) / (len(self._counts) - (1 - kappa) * len(meanings))
        # Each intention's likelihood, over that of words which are all outside the lexicon.
        ratios = np.ones(len(self._situation_of))
        for word, things in meanings.items():
            rows = self._rows[word]
            referential = sum(self._shares[thing][rows] / names[thing] for thing in things)
            ratios[rows] *= kappa + gamma / other * referential
        marginals = np.bincount(self._situation_of, ratios)
        evidence = np.log(marginals).sum() + self._counts.total() * math.log(other)
        return float(evidence - alpha * len(lexicon))


def batch_lexicon(situations: Sequence[CorpusSituation], parameters: SadeghiParameters) -> Lexicon:
    """Climbs by adding, removing and swapping links until none helps. Frank used tempering."""
    posterior = Posterior(situations, parameters)
    counts = Counter(link for each in situations for link in product(each.words, each.objects))
    lexicon: Lexicon = frozenset()
    score, before = posterior(lexicon), -math.inf
    while score > before:
        before = score
        for link, _ in counts.most_common():
            for neighbour in _neighbours(lexicon, link):
                if (trial := posterior(neighbour)) > score:
                    lexicon, score = neighbour, trial
    return lexicon


def _neighbours(lexicon: Lexicon, link: Link) -> Iterator[Lexicon]:
    yield lexicon ^ {link}
    if link not in lexicon:
        for rival in sorted(lexicon):
            if rival[0] == link[0] or rival[1] == link[1]:
                yield lexicon ^ {link, rival}
