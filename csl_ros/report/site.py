"""The live page's HTTP interface, and who may use it."""

import ipaddress
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import make_server

from csl_ros.errors import CslError
from csl_ros.report.document import live_page
from csl_ros.report.views import View
from csl_ros.storage.json_values import as_object, as_text

_LARGEST_REQUEST = 2**16


class Robot(Protocol):
    """Its methods are called from many threads. Utterances are named by `id`."""

    def state(self, after: int) -> View: ...
    def lexicon(self) -> list[Any]: ...
    def explain(self, number: int) -> View: ...
    def say(self, text: str) -> None: ...
    def correct(self, number: int, frame: str) -> None: ...
    def define(self, word: str, concept: str) -> None: ...
    def forget(self, word: str, concept: str) -> None: ...


def create_site(robot: Robot, host: str) -> Flask:
    site, page = Flask(__name__, static_folder=None), live_page()
    site.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST
    site.json.sort_keys = False  # type: ignore[attr-defined]
    machine = socket.gethostname().lower()
    names = {"localhost", host.lower(), machine, f"{machine}.local"}
    site.before_request(lambda: _refuse_other_sites(names))
    site.after_request(_secure)
    site.register_error_handler(CslError, lambda error: ({"error": str(error)}, 400))
    site.register_error_handler(HTTPException, lambda e: ({"error": e.description}, e.code))

    site.add_url_rule("/", "page", lambda: page)
    for rule, name, view in (
        ("state", "state", lambda: robot.state(request.args.get("after", 0, type=int))),
        ("lexicon", "lexicon", robot.lexicon),
        ("utterances/<int:number>", "explain", robot.explain),
    ):
        site.get(f"/api/{rule}", endpoint=name)(view)
    for rule, name, change in (
        ("utterances", "say", lambda: robot.say(_field("text"))),
        (
            "utterances/<int:number>",
            "correct",
            lambda number: robot.correct(number, _field("frame")),
        ),
        ("define", "define", lambda: robot.define(_field("word"), _field("concept"))),
        ("forget", "forget", lambda: robot.forget(_field("word"), _field("concept"))),
    ):
        site.post(f"/api/{rule}", endpoint=name)(lambda change=change, **path: change(**path) or {})
    return site


@contextmanager
def serving(robot: Robot, host: str, port: int) -> Iterator[str]:
    """Serves from threads of its own, and gives the address."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError) as error:
        raise CslError(f"cannot serve on {host}:{port}: {error}; set host or port") from error
    with listening:
        site, port = create_site(robot, host), listening.getsockname()[1]
        server = make_server(host, port, site, threaded=True, fd=listening.fileno())
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{f'[{host}]' if ':' in host else host}:{port}/"
        finally:
            server.shutdown()


def _field(name: str) -> str:
    """A form on another site cannot send JSON, and a script there is not given leave to."""
    return as_text(as_object(request.get_json(), "the request").get(name), name)


def _refuse_other_sites(names: set[str]) -> None:
    name = urlsplit(f"//{request.host}").hostname or ""
    # Another site can point its own name at this machine, but cannot own an address.
    if name not in names and not _is_address(name):
        abort(403, "open the page by localhost, this machine's name or its address")
    if request.endpoint != "page" and (
        urlsplit(request.headers.get("Origin", request.host_url)).netloc != request.host
        or request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
    ):
        abort(403, "other sites may not use this page")


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _secure(response: Response) -> Response:
    response.headers.update(
        {
            "X-Frame-Options": "DENY",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",
        }
    )
    return response
