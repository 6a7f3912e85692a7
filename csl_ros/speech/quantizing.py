"""8-bit weights, on whichever of torch's engines runs on this processor."""

import logging
import warnings
from typing import Any

import torch

_log = logging.getLogger(__name__)


def quantize_weights(model: Any) -> None:
    """On ARM, torch's default is no engine or one that fails. If none runs, nothing changes."""
    engines = torch.backends.quantized
    if any(_runs(each) for each in dict.fromkeys((engines.engine, "qnnpack"))):
        _quantize(model)
    else:
        _log.warning("torch cannot use 8-bit weights on this processor; keeping the full ones")


def _runs(engine: str) -> bool:
    """Selects it, and tries it on one layer: a failure would leave the model half converted."""
    try:
        torch.backends.quantized.engine = engine
        _quantize(probe := torch.nn.Sequential(torch.nn.Linear(8, 8)))
        probe(torch.ones(1, 8))
    except RuntimeError:
        return False
    return True


def _quantize(model: Any) -> None:
    quantization = torch.ao.quantization
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # torch announces a move to another package
        layers = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
        quantization.quantize_dynamic(model, layers, inplace=True)
