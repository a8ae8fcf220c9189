"""Checks for values that arrive from a link or a browser. Each returns the value or raises."""

from collections.abc import Callable
from typing import Any

Rule = Callable[[Any], Any]


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("out of range")


def number(low: float = -1e60, high: float = 1e60) -> Rule:
    def check(value: Any) -> float:
        _require(isinstance(value, int | float) and low <= value <= high)
        return float(value)

    return check


def whole(low: int, high: int) -> Rule:
    def check(value: Any) -> int:
        _require(number(low, high)(value).is_integer())
        return int(value)

    return check


def flag(value: Any) -> bool:
    return bool(one_of(True, False)(value))


def text(value: Any) -> str:
    _require(isinstance(value, str) and len(value) <= 10_000)
    return str(value.encode().decode())  # raises on a lone surrogate, which JSON can carry


def one_of(*options: object) -> Rule:
    return lambda value: options[options.index(value)]


def optional(rule: Rule) -> Rule:
    return lambda value: None if value is None else rule(value)


def sequence(rule: Rule, fewest: int, most: int) -> Rule:
    def check(value: Any) -> tuple[Any, ...]:
        _require(isinstance(value, list | tuple) and fewest <= len(value) <= most)
        return tuple(map(rule, value))

    return check


def record(*rules: Rule) -> Rule:
    def check(value: Any) -> tuple[Any, ...]:
        _require(isinstance(value, list | tuple))
        return tuple(rule(part) for rule, part in zip(rules, value, strict=True))

    return check


def mapping(key_rule: Rule, value_rule: Rule) -> Rule:
    def check(value: Any) -> dict[Any, Any]:
        _require(isinstance(value, dict))
        return {key_rule(key): value_rule(each) for key, each in value.items()}

    return check
