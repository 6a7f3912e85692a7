"""The papers' figures, from the data of `csl reproduce`. It needs matplotlib."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from csl_ros.experiments.sadeghi.protocols import FIGURE_3, FIGURE_4


def _panels(rows: int, columns: int, size: tuple[float, float], **options: Any) -> tuple[Any, Any]:
    figure = Figure(figsize=(columns * size[0], rows * size[1]), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **options)


def trade_off(cells: list[dict[str, Any]]) -> Any:
    corpora = list(dict.fromkeys(each["corpus"] for each in cells))
    figure, (panels,) = _panels(1, len(corpora), (4.4, 3.8))
    for corpus, panel in zip(corpora, panels, strict=True):
        error = "exact_error" if corpus == "robot" else "valid_error"
        for each in cells:
            if each["corpus"] == corpus and error in each:
                area = 20 + each["parameters"] / 1000
                panel.scatter(each["seconds"], each[error], area, alpha=0.7, label=each["method"])
        panel.set(title=corpus, xscale="log", xlabel="seconds to train", ylim=(0, 102))
        panel.set_ylabel(f"{error.replace('_', ' ')}, %")
    legend = figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    legend.set_title("area: trained weights")
    return figure


def activations(data: dict[str, Any]) -> Any:
    figure, rows = _panels(len(data["outputs"]), 2, (6.5, 2.6), sharex=True)
    for (method, outputs), panels in zip(data["outputs"].items(), rows, strict=True):
        for slot, panel in enumerate(panels, start=1):
            for label, values in outputs.items():
                if f" {slot}:" in label:
                    style = {"o": "-", "c": "--", "p": ":"}[label[0]]
                    panel.plot(values, style, label=label.replace(f" {slot}:", ":"))
            panel.set(title=f"{method}, object {slot}", ylim=(-0.6, 1.6))
            panel.set_xticks(range(len(data["words"])), data["words"], rotation=60)
    figure.legend(*rows[0][0].get_legend_handles_labels(), loc="outside right center")
    return figure


def dependence(data: dict[str, Any]) -> Any:
    """Each score against each parameter, with the best trial marked."""
    trials = data["trials"]
    scores, names = list(trials[0]["scores"]), list(trials[0]["parameters"])
    figure, rows = _panels(len(scores), len(names), (2.2, 2.0), sharex="col", sharey="row")
    for score, panels in zip(scores, rows, strict=True):
        values = [each["scores"][score] for each in trials]
        for name, panel in zip(names, panels, strict=True):
            drawn = [each["parameters"][name] for each in trials]
            panel.scatter(drawn, values, 8, alpha=0.6)
            panel.scatter(drawn[0], values[0], 60, "crimson", marker="*")
            panel.set(xscale="log", xlabel=name, ylabel=score.replace("_", " "))
            panel.label_outer()
    return figure


def heat_maps(data: dict[str, Any]) -> Any:
    figure, (panels,) = _panels(1, len(data["f_score"]), (3.2, 3.2))
    for (name, scores), panel in zip(data["f_score"].items(), panels, strict=True):
        panel.imshow(scores, vmin=0, vmax=0.6, cmap="YlGn", aspect="auto")
        for (row, column), score in np.ndenumerate(scores):
            panel.text(column, row, f"{score:.2f}", ha="center", va="center")
        panel.set(title=f"mean F, {name}", xlabel="kappa", ylabel="gamma")
        panel.set_xticks(range(len(data["kappa"])), data["kappa"])
        panel.set_yticks(range(len(data["gamma"])), data["gamma"])
    return figure


def acquisition(data: dict[str, Any]) -> Any:
    figure, (panels,) = _panels(1, 2, (5.2, 3.6), sharey=True)
    for names, panel in zip((FIGURE_3, FIGURE_4), panels, strict=True):
        for name in names:
            (line,) = panel.plot(data["curves"][name]["model"], label=name)
            panel.plot(data["curves"][name]["ideal"], "--", color=line.get_color())
        panel.set(xlabel="situations", ylabel="mean word acquisition score")
        panel.legend(title="dashed: an ideal learner")
    return figure
