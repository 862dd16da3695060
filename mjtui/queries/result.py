"""What a query answers. A TypedDict declares the JSON, and `encode` fills it in from our own values."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Any, NotRequired, TypeAlias, TypeVar, Union, cast, get_args, get_origin, is_typeddict

JsonValue: TypeAlias = "bool | float | str | Sequence[JsonValue] | Mapping[str, JsonValue] | None"
Json: TypeAlias = dict[str, JsonValue]
Declared = TypeVar("Declared")
_Converter: TypeAlias = Callable[[Any], Any]


def encode(declared: type[Declared], source: object = None, /, **given: object) -> Declared:
    """The JSON of a TypedDict, with every value converted to its declared type.

    A key takes the value `given` for it, or else the source's attribute of that name. An optional key that is not
    given is left out.

    >>> from fractions import Fraction
    >>> from typing import TypedDict
    >>> class Share(TypedDict):
    ...     numerator: str
    ...     parts: list[float]
    ...     note: NotRequired[str]
    >>> encode(Share, Fraction(3, 4), parts=(Fraction(1, 4), Fraction(1, 2)))
    {'numerator': '3', 'parts': [0.25, 0.5]}
    """
    found = {}
    for key, convert, is_required in _fields(cast(type, declared)):
        if key in given:
            found[key] = convert(given.pop(key))
        elif is_required:
            found[key] = convert(getattr(source, key))
    assert not given, f"{declared} does not declare {list(given)}"
    return cast(Declared, found)


@cache
def _fields(declared: Any) -> list[tuple[str, _Converter, bool]]:
    return [
        (key, _converter(hint), key in declared.__required_keys__) for key, hint in declared.__annotations__.items()
    ]


def _converter(hint: Any) -> _Converter:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in (bool, int, float, str):
        return cast(_Converter, hint)
    if is_typeddict(hint):
        return lambda value: value if isinstance(value, dict) else encode(hint, value)
    if origin is NotRequired:
        return _converter(arguments[0])
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        present = _converter(arguments[0])
        return lambda value: None if value is None else present(value)
    if origin in (list, Sequence):
        item = _converter(arguments[0])
        return lambda values: list(map(item, values))
    if origin is dict:
        item = _converter(arguments[1])
        return lambda values: {str(key): item(value) for key, value in values.items()}
    return lambda value: value
