"""Parsing commands among 25 objects, against a small language model that is shown examples.

The language model gets the text alone, and its prompt is computed once and kept.
"""

import argparse
import copy
import gc
from collections.abc import Sequence
from functools import partial
from statistics import median

import numpy as np

from benchmarks.timing import CROWDED, milliseconds, one_core, report, taught
from csl_ros.cli.options import count, positive
from csl_ros.datasets.lessons import generate_lessons
from csl_ros.episode import Episode
from csl_ros.errors import InputError
from csl_ros.frame import Frame
from csl_ros.notation import format_frame, parse_frame
from csl_ros.support.extras import require_extra

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
EXAMPLES = 20
LONGEST_ANSWER = 120


class Prompted:
    def __init__(self, examples: Sequence[Episode]) -> None:
        require_extra("papers", "torch", "transformers")
        import torch
        import transformers

        torch.set_num_threads(1)
        torch.set_grad_enabled(False)
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
        self._model = transformers.AutoModelForCausalLM.from_pretrained(MODEL).float()
        self._turns = [{"role": "system", "content": "Translate each command into its frame."}]
        for each in examples:
            self._turns.append({"role": "user", "content": each.text})
            self._turns.append(
                {"role": "assistant", "content": format_frame(each.frame or Frame())}
            )
        self._cache = self._model(**self._encoded(self._turns, asking=False)).past_key_values

    def parse(self, text: str) -> Frame:
        prompt = self._encoded([*self._turns, {"role": "user", "content": text}], asking=True)
        (tokens,) = self._model.generate(
            **prompt,
            past_key_values=copy.deepcopy(self._cache),
            max_new_tokens=LONGEST_ANSWER,
            do_sample=False,
        )
        answer = tokens[prompt["input_ids"].shape[1] :]
        try:
            return parse_frame(self._tokenizer.decode(answer, skip_special_tokens=True))
        except InputError:
            return Frame()

    def _encoded(self, turns: list[dict[str, str]], *, asking: bool) -> dict:
        return self._tokenizer.apply_chat_template(
            turns, add_generation_prompt=asking, return_dict=True, return_tensors="pt"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=positive, default=1000, help="default: %(default)s")
    parser.add_argument("--prompts", type=count, default=20, help="default: %(default)s")
    arguments = parser.parse_args()
    tests = list(
        generate_lessons(arguments.lessons // 2, seed=1, kinds=["command"], objects=CROWDED)
    )
    with one_core():
        grounder = taught(arguments.lessons)
        gc.freeze()  # as the node does
        ours = [milliseconds(partial(grounder.parse, each.text, each.scene)) for each in tests]
        right = np.mean([grounder.parse(each.text).frame == each.frame for each in tests])
        p99 = float(np.percentile(ours, 99))
        report("parsing", ms=median(ours), p99_ms=p99, right_from_text=100 * float(right))
        if not (tests := tests[: arguments.prompts]):
            return
        model, frames = Prompted(list(generate_lessons(EXAMPLES, seed=0, kinds=["command"]))), []
        theirs = [
            milliseconds(lambda each=each: frames.append(model.parse(each.text))) for each in tests
        ]
        right = np.mean([frame == each.frame for frame, each in zip(frames, tests, strict=True)])
        report(
            f"parsing by {MODEL}",
            ms=median(theirs),
            times_as_long=median(theirs) / median(ours[: len(tests)]),
            right_from_text=100 * float(right),
        )


if __name__ == "__main__":
    main()
