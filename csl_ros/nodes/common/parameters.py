"""Parameters declared once, as dataclass fields. Descriptors, checks and docs follow from them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Generic, TypeVar

from rcl_interfaces.msg import (
    FloatingPointRange,
    IntegerRange,
    ParameterDescriptor,
    SetParametersResult,
)
from rclpy.exceptions import ParameterException

from csl_ros.errors import InputError

Value = TypeVar("Value")
Values = TypeVar("Values")

_TYPE_NAMES = {bool: "bool", int: "integer", float: "double", str: "string", tuple: "string array"}


@dataclass(frozen=True)
class Declaration:
    default: Any
    description: str
    within: tuple[float, float] | None
    choices: tuple[str, ...]
    live: bool

    @property
    def is_vector(self) -> bool:
        """A double array, which is always as long as its default."""
        return isinstance(self.default, tuple) and set(map(type, self.default)) == {float}

    @property
    def type_name(self) -> str:
        return "double array" if self.is_vector else _TYPE_NAMES[type(self.default)]

    @property
    def allowed(self) -> str:
        if self.is_vector:
            return f"{len(self.default)} numbers, each with a decimal point"
        if self.within:
            return f"{self.within[0]} to {self.within[1]}"
        return ", ".join(self.choices)

    def accepts(self, value: Any) -> bool:
        if self.is_vector:
            return (
                isinstance(value, Sequence)
                and len(value) == len(self.default)
                and all(isinstance(each, float) and math.isfinite(each) for each in value)
            )
        if isinstance(self.default, tuple):
            return isinstance(value, list)
        if type(value) is not type(self.default):
            return False
        if self.within:
            return math.isfinite(value) and self.within[0] <= value <= self.within[1]
        return not self.choices or value in self.choices

    def complaint(self, name: str) -> str:
        allowed = f" ({self.allowed})" if self.allowed else ""
        return f"parameter {name} must be of type {self.type_name}{allowed}"

    def descriptor(self) -> ParameterDescriptor:
        descriptor = ParameterDescriptor(
            description=self.description, additional_constraints=", ".join(self.choices)
        )
        if self.within and isinstance(self.default, float):
            low, high = self.within
            descriptor.floating_point_range = [FloatingPointRange(from_value=low, to_value=high)]
        elif self.within:
            low, high = self.within
            descriptor.integer_range = [IntegerRange(from_value=low, to_value=high, step=1)]
        return descriptor


def parameter(
    default: Value,
    description: str,
    *,
    within: tuple[float, float] | None = None,
    choices: tuple[str, ...] = (),
    live: bool = False,
) -> Value:
    """A dataclass field. A `live` parameter may change while the node works."""
    declaration = Declaration(default, description, within, choices, live)
    return field(default=default, metadata={"declaration": declaration})


def declarations(values_class: Any) -> Iterator[tuple[str, Declaration]]:
    return ((each.name, each.metadata["declaration"]) for each in fields(values_class))


class Parameters(Generic[Values]):
    """Declares a dataclass's fields on a node. `is_working` says when only live ones may change."""

    def __init__(
        self, node: Any, values_class: type[Values], is_working: Callable[[], bool] = lambda: True
    ) -> None:
        self._node = node
        self._values_class = values_class
        self._is_working = is_working
        self._declarations = dict(declarations(values_class))
        for name, declaration in self._declarations.items():
            default = declaration.default
            try:
                declared = node.declare_parameter(
                    name,
                    list(default) if isinstance(default, tuple) else default,
                    declaration.descriptor(),
                )
            except ParameterException as error:
                raise InputError(declaration.complaint(name)) from error
            if not declaration.accepts(declared.value):
                raise InputError(declaration.complaint(name))
        node.add_on_set_parameters_callback(self._check)

    @property
    def values(self) -> Values:
        current = {name: self._node.get_parameter(name).value for name in self._declarations}
        return self._values_class(**current)

    def _check(self, changes: list[Any]) -> SetParametersResult:
        for change in changes:
            declaration = self._declarations.get(change.name)
            if declaration is None:
                continue
            if not declaration.accepts(change.value):
                reason = declaration.complaint(change.name)
                return SetParametersResult(successful=False, reason=reason)
            if not declaration.live and self._is_working():
                reason = f"parameter {change.name} cannot change while the node is configured"
                return SetParametersResult(successful=False, reason=reason)
        return SetParametersResult(successful=True)
