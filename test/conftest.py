from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared_data():
    """The public corpora, which are not distributed with the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public corpora at ../shared/data, next to the checkout")
    return folder


@pytest.fixture(scope="session")
def contents():
    """Reads a folder as file names and bytes, to show that it has not changed."""
    return lambda folder: {path.name: path.read_bytes() for path in folder.iterdir()}
