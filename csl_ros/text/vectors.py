"""Random vectors for words and concepts, so that a new one needs no new input weights."""

import hashlib
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

VECTOR_SIZE = 128


@lru_cache(maxsize=8192)
def symbol_vector(symbol: str, seed: int) -> NDArray[np.float32]:
    """A unit vector of random signs."""
    vector = symbol_signs(symbol, seed, VECTOR_SIZE) * np.float32(VECTOR_SIZE**-0.5)
    vector.setflags(write=False)
    return vector


@lru_cache(maxsize=4096)
def symbol_signs(symbol: str, seed: int, size: int) -> NDArray[np.int8]:
    """A hash gives the same signs on every version of NumPy."""
    key = f"{seed} {symbol}".encode(errors="surrogatepass")
    digest = np.frombuffer(hashlib.shake_128(key).digest(size // 8 + 1), dtype=np.uint8)
    signs: NDArray[np.int8] = 2 * np.unpackbits(digest)[:size].astype(np.int8) - 1
    signs.setflags(write=False)
    return signs
