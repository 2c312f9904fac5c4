"""Copying a hand of any game, many times faster than `copy.deepcopy`.

Lists, sets, dicts and the engine's own objects are copied. Tuples and frozen values are shared, so
an engine must not change anything inside one.
"""

from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct

T = TypeVar("T")
# By id, so that what is one object in the original is one in the copy.
_Copies = dict[int, Any]


def copy_of(value: T) -> T:
    copied: T = _copy(value, {})
    return copied


def _copy(value: Any, copies: _Copies) -> Any:
    copier = _copier_of(value.__class__)
    if copier is None:
        return value
    if id(value) not in copies:
        copier(value, copies)
    return copies[id(value)]


@cache
def _copier_of(kind: Any) -> Callable[[Any, _Copies], None] | None:
    if issubclass(kind, list):
        return _copy_list
    if issubclass(kind, dict):
        return _copy_dict
    if issubclass(kind, set):
        return _copy_set
    if issubclass(kind, tuple | Enum) or not kind.__module__.startswith(__package__):
        return None
    if issubclass(kind, Struct):
        return None if kind.__struct_config__.frozen else _copy_struct
    is_frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    return None if is_frozen else _copy_object


def _copy_list(value: list[Any], copies: _Copies) -> None:
    copies[id(value)] = [_copy(x, copies) if _copier_of(x.__class__) else x for x in value]


def _copy_dict(value: dict[Any, Any], copies: _Copies) -> None:
    copies[id(value)] = copy = value.copy()
    for key, each in copy.items():
        if _copier_of(each.__class__):
            copy[key] = _copy(each, copies)


def _copy_set(value: set[Any], copies: _Copies) -> None:
    copies[id(value)] = value.copy()


def _copy_struct(value: Any, copies: _Copies) -> None:
    copies[id(value)] = copy = value.__copy__()
    for name in value.__struct_fields__:
        if _copier_of((each := getattr(value, name)).__class__):
            setattr(copy, name, _copy(each, copies))


def _copy_object(value: Any, copies: _Copies) -> None:
    copies[id(value)] = copy = object.__new__(value.__class__)
    copy.__dict__ = _copy(vars(value), copies)
