"""The one HTML file that is both the live page and the report. It loads nothing from elsewhere."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment

from csl_ros.report.views import View

_VIEWS = ("dom", "scene", "curve", "lexicon", "explanation", "utterances")


def live_page() -> str:
    return _document("What the robot has learned", "live", None)


def report_page(title: str, model: View, utterances: list[View]) -> str:
    return _document(title, "report", {**model, "utterances": utterances})


def _document(title: str, driver: str, data: View | None) -> str:
    script = "\n".join(_asset(f"{name}.js") for name in (*_VIEWS, driver))
    style = _asset("page.css")
    # Only this script and this style may run, whatever a word or a label holds.
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
    )
    template = Environment(autoescape=True).from_string(_asset("page.html"))
    return template.render(title=title, policy=policy, style=style, script=script, data=data)


def _asset(name: str) -> str:
    return (files("csl_ros.report") / "assets" / name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
