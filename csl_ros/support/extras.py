"""Libraries that only some features need."""

from importlib.util import find_spec

from csl_ros.errors import CslError


def require_extra(extra: str, *modules: str) -> None:
    """Raises `CslError`, with the command that mends it, unless the modules are installed."""
    if missing := [name for name in modules if find_spec(name) is None]:
        raise CslError(
            f"this needs {', '.join(missing)}: in the csl_ros folder, run pip install '.[{extra}]'"
        )
