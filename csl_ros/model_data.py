"""A model as plain data, between a learner and the folder that stores it."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True, eq=False)
class ModelData:
    """A JSON document, whose key order is kept, and named arrays of numbers."""

    document: dict[str, Any]
    arrays: dict[str, np.ndarray]

    def is_same(self, other: "ModelData") -> bool:
        return (self.document, self.arrays.keys()) == (other.document, other.arrays.keys()) and all(
            np.array_equal(array, other.arrays[name]) for name, array in self.arrays.items()
        )
