"""Text as the learners see it: tokens, and vectors for them."""

from csl_ros.text.tokenizer import Token, join_tokens, tokenize
from csl_ros.text.vectors import VECTOR_SIZE, symbol_vector

__all__ = ["VECTOR_SIZE", "Token", "join_tokens", "symbol_vector", "tokenize"]
