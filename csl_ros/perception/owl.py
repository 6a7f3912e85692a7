"""OWL-ViT through transformers: boxes around whatever the labels name."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import torch
import transformers

from csl_ros.errors import InputError
from csl_ros.support.pretrained import loading, on_device

_MOST_OVERLAP = 0.4
_LEAST_SIDE = 4
# The model was trained on captions, and scores a bare noun ten times lower.
_CAPTION = "a photo of a {}"


class Box(NamedTuple):
    """The sides are pixels of the image."""

    label: str
    left: int
    top: int
    right: int
    bottom: int


class Owl:
    def __init__(
        self, model: str, labels: Sequence[str], *, min_score: float, device: str, threads: int
    ) -> None:
        self._labels = [each.strip() for each in labels if each.strip()]
        if not self._labels:
            raise InputError("labels is empty: name what the detector should look for")
        self._min_score = min_score
        torch.set_num_threads(threads)
        with loading("OWL-ViT", model, kind="owlvit"):
            self._processor = transformers.OwlViTProcessor.from_pretrained(model)
            loaded = transformers.OwlViTForObjectDetection.from_pretrained(model)
        self._model = on_device(loaded, device).requires_grad_(False)
        captions = [_CAPTION.format(each) for each in self._labels]
        self._queries = self._processor.tokenizer(
            captions, padding="max_length", truncation=True, return_tensors="pt"
        ).to(device)

    def find(self, rgb: np.ndarray) -> list[Box]:
        """Of boxes that overlap much, only the most confident is kept, whatever its label."""
        image = self._processor.image_processor(images=rgb.copy(), return_tensors="pt")
        found = self._model(**self._queries, **image.to(self._model.device))
        scores, numbers = (each.cpu().numpy() for each in found.logits[0].sigmoid().max(dim=1))
        size = np.array(rgb.shape[1::-1])
        centres, sides = np.hsplit(found.pred_boxes[0].cpu().numpy() * np.tile(size, 2), 2)
        starts, ends = ((centres + way * sides / 2).clip(0, size - 1).round() for way in (-1, 1))
        scores[(ends - starts).min(axis=1) < _LEAST_SIDE] = 0
        rectangles = np.hstack([starts, ends - starts])
        kept = cv2.dnn.NMSBoxes(
            rectangles.tolist(), scores.tolist(), self._min_score, _MOST_OVERLAP
        )
        return [Box(self._labels[numbers[at]], *map(int, (*starts[at], *ends[at]))) for at in kept]
