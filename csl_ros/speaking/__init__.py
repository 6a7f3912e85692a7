"""Putting things into the words that were learned. It changes nothing."""
