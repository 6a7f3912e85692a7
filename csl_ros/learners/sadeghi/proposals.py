"""Mini-lexicon proposals (Sadeghi and Scheutz 2018, section 4.1), a batch at a time.

`strength` has a row for each object and a column for each word, and is zero for a link that may
not be proposed.
"""

import numpy as np

from csl_ros.learners.sadeghi.speaker import Doubles, Links

_INITIAL = 40
_LEVELS = 3


def initial_lexica(strength: Doubles, random: np.random.Generator) -> Links:
    """Each link is in with the chance that its strength is of its object's strongest."""
    return random.random((_INITIAL, *strength.shape)) < strength / strength.max(axis=1)[:, None]


def mutations(root: Links, strength: Doubles, random: np.random.Generator) -> Links:
    """The root, and three levels of add, remove and swap below it.

    A strong link is the likelier to be added, and a weak one to be removed.
    """
    allowed = strength.ravel() > 0
    weights = np.log(strength.ravel(), out=np.zeros(strength.size), where=allowed)
    levels = [root.reshape(1, -1)]
    for _ in range(_LEVELS):
        parents = levels[-1]
        added = _one_of(np.tile(allowed & ~parents, (2, 1)), weights, random)
        removed = _one_of(np.tile(parents, (2, 1)), -weights, random)
        count = len(parents)
        swapped = added[count:] | removed[count:]
        levels.append(
            np.tile(parents, (3, 1)) ^ np.vstack([added[:count], removed[:count], swapped])
        )
    return np.vstack(levels).reshape(-1, *strength.shape)


def _one_of(choices: Links, log_weights: Doubles, random: np.random.Generator) -> Links:
    """One weighted draw from each row that has any choice, by the Gumbel-max trick."""
    keys = np.where(choices, log_weights + random.gumbel(size=choices.shape), -np.inf)
    return choices & (np.arange(choices.shape[1]) == keys.argmax(axis=1)[:, None])
