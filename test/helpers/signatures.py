"""The parameters of a public function or class, in a form that JSON can hold."""

import inspect
from enum import Enum


def parameters(function):
    """Each name, after `*` if it is keyword-only, and before `=` if it has a default."""
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + name + "=" * (each.default is not each.empty)
        for name, each in inspect.signature(function).parameters.items()
    ]


def signatures(thing):
    """By member. "" is the thing itself, and a member that cannot be called has no parameters."""
    if not inspect.isclass(thing):
        return {"": parameters(thing) if inspect.isfunction(thing) else []}
    if issubclass(thing, Enum | Exception):
        return {name: [] for name in ("", *getattr(thing, "__members__", ()))}
    ours = (base for base in thing.__mro__ if base.__module__.startswith("csl_ros"))
    members = {name: getattr(thing, name) for base in ours for name in vars(base) if name[0] != "_"}
    return {"": parameters(thing)} | {
        name: parameters(each) if inspect.isfunction(each) or inspect.ismethod(each) else []
        for name, each in members.items()
    }
