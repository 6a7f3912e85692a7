"""Finished runs on disk, so that an interrupted experiment goes on where it stopped."""

import hashlib
import json
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any


class Ledger:
    """A file for each run, so several processes can share a folder. With none, nothing is kept."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def once(self, run: dict[str, Any], compute: Callable[[], Any]) -> Any:
        """`run` must say everything that the result depends on."""
        if self._folder is None:
            return compute()
        name = hashlib.sha256(json.dumps(run, sort_keys=True).encode()).hexdigest()[:24]
        path = self._folder / f"{name}.json"
        try:
            return json.loads(path.read_bytes())["result"]
        except (FileNotFoundError, ValueError):  # not run yet, or cut short by a power failure
            self._folder.mkdir(parents=True, exist_ok=True)
        result = compute()
        pending = path.with_suffix(f".{os.getpid()}")
        pending.write_text(json.dumps({"run": run, "result": result}), "utf-8")
        pending.replace(path)
        return result


@cache
def fingerprint(path: Path | None) -> str:
    """Of a file's contents, or of those of the files in a folder."""
    digest = hashlib.sha256()
    for each in [] if path is None else [path, *sorted(path.glob("*"))]:
        if each.is_file():
            with each.open("rb") as file:
                while block := file.read(2**20):
                    digest.update(block)
    return digest.hexdigest()[:16]
