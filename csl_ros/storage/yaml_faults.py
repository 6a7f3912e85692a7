"""PyYAML's errors as one line that names the file and the line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml

from csl_ros.errors import InputError


@contextmanager
def reading_yaml(path: Path) -> Iterator[None]:
    try:
        yield
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}:{line}: {error.problem}") from error
    except (OSError, UnicodeError, RecursionError, yaml.YAMLError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from error
