"""A matrix that is mostly zeros."""

import numpy as np
from numpy.typing import NDArray

from csl_ros import _kernel

Floats = NDArray[np.float32]

_LANES = 16
STATES_AT_ONCE = 64


class SparseMatrix:
    """It is square, and laid out as `kernel/algebra.hpp` describes."""

    def __init__(self, dense: Floats) -> None:
        self._rows = len(dense) + -len(dense) % _LANES
        padded = np.pad(dense, ((0, self._rows - len(dense)), (0, 0)))
        width = np.count_nonzero(dense, axis=1).max()
        columns = np.argsort(padded == 0, axis=1, kind="stable")[:, :width]
        blocks = self._rows // _LANES, _LANES, width
        self._columns = np.ascontiguousarray(columns.reshape(blocks).swapaxes(1, 2), np.int32)
        cells = np.take_along_axis(padded, columns, axis=1)
        self._cells = np.ascontiguousarray(cells.reshape(blocks).swapaxes(1, 2), np.float32)

    def __matmul__(self, states: Floats) -> Floats:
        """With one state, or with a column for each of up to `STATES_AT_ONCE`."""
        used = tuple(map(slice, states.shape))
        padded = np.zeros((self._rows, STATES_AT_ONCE)[: states.ndim], np.float32)
        padded[used], product = states, np.empty(padded.shape, np.float32)
        _kernel.sparse_product(self._columns, self._cells, self._rows, padded, product)
        return product[used]
