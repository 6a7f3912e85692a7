"""The node's model and its folder."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from csl_ros import storage
from csl_ros.errors import ModelError
from csl_ros.grounder import Grounder
from csl_ros.interaction.listener import Listener
from csl_ros.interaction.phrasebook import Phrasebook
from csl_ros.settings import Settings


class ModelKeeper:
    """One worker writes snapshots, in order, so the disk never delays an utterance."""

    def __init__(self, directory: str, settings: Settings, phrasebook: Phrasebook) -> None:
        self.directory = Path(directory).expanduser().resolve() if directory else None
        self._settings = settings
        if self.directory is None:
            grounder = Grounder(settings)
        else:
            grounder = Grounder.open(self.directory, settings)
            if not _is_writable(self.directory) and not storage.has_model(self.directory):
                raise ModelError(f"cannot create a model in {self.directory}: no permission")
        self.listener = Listener(grounder, phrasebook)
        self.save_error = ""
        self._saved_pairs = self.grounder.pairs_learned
        self._last_attempt = time.monotonic()
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._saving = False

    @property
    def grounder(self) -> Grounder:
        return self.listener.grounder

    @property
    def unsaved_pairs(self) -> int:
        return self.grounder.pairs_learned - self._saved_pairs

    def save(self) -> Path:
        """Returns once the model is on disk."""
        if self.directory is None:
            raise ModelError("there is nowhere to save: the parameter model_dir is empty")
        self._worker.submit(self._write, self.directory, *self._snapshot()).result()
        return self.directory

    def save_changes(self) -> None:
        if self.directory and self.unsaved_pairs:
            self.save()

    def save_in_background(self, period: float) -> None:
        """Starts a save if one is due. A failure shows in `save_error`, and is tried again."""
        due = 0 < period <= time.monotonic() - self._last_attempt
        if self.directory and self.unsaved_pairs and due and not self._saving:
            self._saving = True
            self._worker.submit(self._write, self.directory, *self._snapshot())

    def reset(self) -> Path | None:
        """Starts a new model. Returns the folder that now holds the old one."""
        fresh = Grounder(self._settings)
        copy = None
        if self.directory is not None:
            names = (Path(f"{self.directory}.before-reset-{number}") for number in count(1))
            copy = next(name for name in names if not name.exists())
            self.grounder.save(copy)
            self._worker.submit(self._write, self.directory, fresh.snapshot(), 0).result()
        self.listener.grounder, self._saved_pairs = fresh, 0
        return copy

    def close(self) -> None:
        self._worker.shutdown()

    def _snapshot(self) -> tuple[storage.ModelData, int]:
        self._last_attempt = time.monotonic()
        return self.grounder.snapshot(), self.grounder.pairs_learned

    def _write(self, directory: Path, data: storage.ModelData, pairs: int) -> None:
        try:
            storage.write_model(directory, data)
            self._saved_pairs, self.save_error = pairs, ""
        except ModelError as error:
            self.save_error = str(error)
            raise
        finally:
            self._saving = False


def _is_writable(directory: Path) -> bool:
    nearest = next(each for each in (directory, *directory.parents) if each.exists())
    return os.access(nearest, os.W_OK | os.X_OK)
