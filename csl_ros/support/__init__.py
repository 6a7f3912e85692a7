"""Limits, time stamps and optional libraries, which every layer may use."""
