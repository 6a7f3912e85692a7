"""The model folder: `model.json`, and the `arrays-<checksum>.npz` that it names.

A save writes the new arrays beside the old, then replaces `model.json` in one rename. Whenever
it stops, the folder holds one whole model. Other files in the folder are left alone.
"""

import fcntl
import hashlib
import json
import math
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy

from csl_ros.errors import ModelError

FORMAT = "csl_ros model"
FORMAT_VERSION = 1
MANIFEST = "model.json"
MAX_MANIFEST_BYTES = 64 * 2**20
MAX_ARRAY_BYTES = 2**30

_PENDING_MANIFEST = "model.json.part"
_PENDING_ARRAYS = "arrays.npz.part"
_ARRAYS = re.compile(r"arrays-[0-9a-f]{16}\.npz")
_NUMBER_KINDS = "biuf"


@dataclass(frozen=True, eq=False)
class ModelData:
    """A JSON document, whose key order is kept, and named arrays of numbers."""

    document: dict[str, Any]
    arrays: dict[str, np.ndarray]


def has_model(directory: Path) -> bool:
    """False if the folder is missing or empty, or a first save into it was interrupted.

    True does not promise that it loads, only that a new model must not be started there.
    """
    try:
        names = _names(directory)
    except FileNotFoundError:
        return False
    except OSError:
        return True
    if _PENDING_MANIFEST in names:
        return not all(map(_is_replaceable, names))
    return bool(names)


def read_model(directory: Path) -> ModelData:
    """Raises ModelError if the model is missing, damaged or of a newer format."""
    directory = Path(directory)
    with _reported("read", directory):
        if not has_model(directory):
            raise ModelError(f"there is no model in {directory}")
        with _locked(directory, fcntl.LOCK_SH), _damage_reported(directory):
            manifest = _verified_manifest(directory)
            arrays = _read_arrays(directory / _arrays_name(manifest))
            return ModelData(manifest["document"], arrays)


def write_model(directory: Path, data: ModelData) -> None:
    """Save atomically. The same data gives the same bytes.

    Raises ModelError, with the folder's model as it was, if writing fails or the folder holds a
    damaged model, a newer one, or only unrelated files.
    """
    directory = Path(directory)
    with _reported("save", directory):
        directory.mkdir(parents=True, exist_ok=True)
        with _locked(directory, fcntl.LOCK_EX) as folder:
            _sweep(directory, keep=_arrays_in_use(directory))
            try:
                _commit(directory, folder, data)
            finally:
                # Asks the disk which arrays are live: an interrupt may follow the last rename.
                with suppress(OSError, ValueError):
                    _sweep(directory, keep=_arrays_named(directory))
        with _opened(directory.resolve().parent) as parent:
            os.fsync(parent)


def _commit(directory: Path, folder: int, data: ModelData) -> None:
    # The pending manifest comes first: it tells an unfinished save from a lost manifest.
    with _created(directory / _PENDING_MANIFEST, MAX_MANIFEST_BYTES) as manifest_file:
        with _created(directory / _PENDING_ARRAYS, MAX_ARRAY_BYTES) as arrays_file:
            _write_arrays(arrays_file, data.arrays)
        manifest = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "arrays_sha256": _file_checksum(directory / _PENDING_ARRAYS),
            "document_sha256": _document_checksum(data.document),
            "document": data.document,
        }
        manifest_file.write(json.dumps(manifest).encode() + b"\n")
    (directory / _PENDING_ARRAYS).replace(directory / _arrays_name(manifest))
    os.fsync(folder)
    (directory / _PENDING_MANIFEST).replace(directory / MANIFEST)
    os.fsync(folder)


def _names(directory: Path) -> list[str]:
    return [path.name for path in Path(directory).iterdir()]


def _is_replaceable(name: str) -> bool:
    return name in (_PENDING_MANIFEST, _PENDING_ARRAYS) or bool(_ARRAYS.fullmatch(name))


def _sweep(directory: Path, keep: str | None) -> None:
    """Remove superseded and unfinished files, the pending manifest last."""
    for name in sorted(_names(directory), key=lambda name: name == _PENDING_MANIFEST):
        if _is_replaceable(name) and name != keep:
            (directory / name).unlink()


def _arrays_in_use(directory: Path) -> str | None:
    if not has_model(directory):
        return None
    with _damage_reported(directory):
        return _arrays_name(_verified_manifest(directory))


def _arrays_named(directory: Path) -> str | None:
    path = directory / MANIFEST
    return _arrays_name(json.loads(path.read_bytes())) if path.exists() else None


def _arrays_name(manifest: dict[str, Any]) -> str:
    name = f"arrays-{str(manifest.get('arrays_sha256'))[:16]}.npz"
    if not _ARRAYS.fullmatch(name):
        raise ValueError(f"{MANIFEST} names no arrays")
    return name


def _verified_manifest(directory: Path) -> dict[str, Any]:
    names = _names(directory)
    if MANIFEST not in names and not any(map(_ARRAYS.fullmatch, names)):
        raise ModelError(f"{directory} is not a model folder: it holds other files")
    try:
        manifest = json.loads(_bounded(directory / MANIFEST, MAX_MANIFEST_BYTES).read_bytes())
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ValueError(f"{MANIFEST} is not valid JSON") from error
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise ValueError(f"{MANIFEST} is not a {FORMAT}")
    version = manifest.get("version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise ModelError(
            f"the model in {directory} has format version {version}, newer than the "
            f"{FORMAT_VERSION} that this csl_ros reads; upgrade csl_ros"
        )
    document = manifest.get("document")
    if version != FORMAT_VERSION or not isinstance(document, dict):
        raise ValueError(f"{MANIFEST} has no valid version or no document")
    if _document_checksum(document) != manifest.get("document_sha256"):
        raise ValueError(f"{MANIFEST} does not match its checksum")
    arrays = _bounded(directory / _arrays_name(manifest), MAX_ARRAY_BYTES)
    if _file_checksum(arrays) != manifest["arrays_sha256"]:
        raise ValueError(f"{arrays.name} does not match its checksum")
    return manifest


def _bounded(path: Path, limit: int) -> Path:
    if not path.is_file():
        raise ValueError(f"{path.name} is missing or is not a regular file")
    if path.stat().st_size > limit:
        raise ValueError(f"{path.name} is larger than {limit // 2**20} MiB")
    return path


def _document_checksum(document: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(document, allow_nan=False).encode()).hexdigest()


def _file_checksum(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(2**20):
            digest.update(block)
    return digest.hexdigest()


def _require_numbers(name: str, array: np.ndarray) -> np.ndarray:
    if array.dtype.kind not in _NUMBER_KINDS or np.isnan(array).any():
        raise ValueError(f"array {name!r} holds something that is not a number")
    return array


def _write_arrays(file: BinaryIO, arrays: dict[str, np.ndarray]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            # A bare ZipInfo is uncompressed and has a fixed date.
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                npy.write_array(member, _require_numbers(name, array), (1, 0), allow_pickle=False)


def _read_arrays(path: Path) -> dict[str, np.ndarray]:
    """Allocates no more than the size of the file, whatever its headers claim."""
    arrays = {}
    bytes_left = path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        for entry in archive.infolist():
            name = entry.filename.removesuffix(".npy")
            if entry.compress_type != zipfile.ZIP_STORED:
                raise ValueError(f"array {name!r} is compressed")
            with archive.open(entry) as member:
                if npy.read_magic(member) != (1, 0):
                    raise ValueError(f"array {name!r} is not in .npy format 1.0")
                shape, _, dtype = npy.read_array_header_1_0(member)
                bytes_left -= math.prod(shape) * max(dtype.itemsize, 1)
                if bytes_left < 0 or min(shape, default=0) < 0:
                    raise ValueError(f"array {name!r} claims more data than the file holds")
                member.seek(0)
                arrays[name] = _require_numbers(name, npy.read_array(member, allow_pickle=False))
    return arrays


@contextmanager
def _created(path: Path, limit: int) -> Iterator[BinaryIO]:
    with path.open("xb") as file:
        yield file
        file.flush()
        _bounded(path, limit)
        os.fsync(file.fileno())


@contextmanager
def _opened(directory: Path) -> Iterator[int]:
    folder = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield folder
    finally:
        os.close(folder)


@contextmanager
def _locked(directory: Path, mode: int) -> Iterator[int]:
    """Keeps a reader from losing its arrays to a save in another process."""
    with _opened(directory) as folder:
        fcntl.flock(folder, mode)
        yield folder


@contextmanager
def _damage_reported(directory: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, OverflowError, EOFError, RuntimeError, zipfile.BadZipFile) as error:
        raise ModelError(
            f"the model in {directory} is damaged: {error}; restore it or use another folder"
        ) from error


@contextmanager
def _reported(verb: str, directory: Path) -> Iterator[None]:
    try:
        yield
    except (FileExistsError, NotADirectoryError) as error:
        raise ModelError(f"cannot {verb} the model: {directory} is not a folder") from error
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ModelError(f"cannot {verb} the model in {directory}: {cause}") from error
