"""Faults that a user can mend. Each message names its cause in one line."""


class CslError(Exception):
    """Base of every error that is reported to the user without a traceback."""


class InputError(CslError, ValueError):
    """An utterance, scene, frame, setting or data file is not usable."""


class ModelError(CslError):
    """A model folder cannot be read or written."""
