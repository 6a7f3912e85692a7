"""The incremental Bayesian lexicon: from words and phrases to concepts."""

from csl_ros.lexicon.lexicon import Lexicon, LexiconEntry, Span

__all__ = ["Lexicon", "LexiconEntry", "Span"]
