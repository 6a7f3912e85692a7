"""Spatial relations, reference, and the search for the frame behind an utterance."""
