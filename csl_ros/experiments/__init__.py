"""Protocols that measure the learner."""
