"""Loading a model through transformers, with faults that a user can mend. It needs torch."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import transformers

from csl_ros.errors import InputError, ModelError


@contextmanager
def loading(title: str, model: str, *, kind: str, **options: Any) -> Iterator[None]:
    """Load the model's parts within it. `kind` is the `model_type` that its config must have."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        config = transformers.AutoConfig.from_pretrained(model, trust_remote_code=False, **options)
        if config.model_type != kind:
            raise ValueError(f"it is a {config.model_type} model")
        yield
    except Exception as error:  # the hub, JSON and safetensors each have errors of their own
        cause = str(error).partition("\n")[0]
        raise ModelError(f"cannot load the {title} model {model!r}: {cause}") from error


def on_device(model: Any, device: str) -> Any:
    try:
        return model.to(device)
    except (AssertionError, ImportError, RuntimeError) as error:
        raise InputError(f"cannot use the device {device!r}: {error}") from error
