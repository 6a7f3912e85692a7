"""The model folder: a saved model, and a journal of the pairs that it was given since."""

from csl_ros.model_data import ModelData
from csl_ros.storage.files import WriterLock, locked
from csl_ros.storage.journal import JOURNAL, Journal, open_journal
from csl_ros.storage.model import MANIFEST, MAX_ARRAY_BYTES, has_model, read_model, write_model

__all__ = [
    "JOURNAL",
    "MANIFEST",
    "MAX_ARRAY_BYTES",
    "Journal",
    "ModelData",
    "WriterLock",
    "has_model",
    "locked",
    "open_journal",
    "read_model",
    "write_model",
]
