"""Random vectors for words and concepts, so that a new one needs no new input weights."""

import hashlib
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

VECTOR_SIZE = 128


@lru_cache(maxsize=8192)
def symbol_vector(symbol: str, seed: int) -> NDArray[np.float32]:
    """A unit vector of random signs. A hash gives the same one on every version of NumPy."""
    key = f"{seed} {symbol}".encode(errors="surrogatepass")
    digest = hashlib.shake_128(key).digest(VECTOR_SIZE // 8)
    bits = np.unpackbits(np.frombuffer(digest, dtype=np.uint8))
    vector: NDArray[np.float32] = ((2.0 * bits - 1.0) / VECTOR_SIZE**0.5).astype(np.float32)
    vector.setflags(write=False)
    return vector
