"""Finds a field in JSON data that its declared types do not have."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import inspect

_OBJECTS = (inspect.StructType, inspect.DataclassType, inspect.TypedDictType)


def unknown_fields(data: Any, types: Sequence[inspect.Type], at: str = "") -> Iterator[str]:
    """The dotted path of each field, at any depth, that is in none of `types`."""
    if not isinstance(data, dict | list):
        return
    candidates = list(_alternatives(types))
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        path = f"{at}.{key}" if at else str(key)
        if inner := [each for kind in candidates for each in _types_at(key, kind, data)]:
            yield from unknown_fields(value, inner, path)
        else:
            yield path


def _alternatives(types: Iterable[inspect.Type]) -> Iterator[inspect.Type]:
    for kind in types:
        if isinstance(kind, inspect.UnionType):
            yield from _alternatives(kind.types)
        elif isinstance(kind, inspect.Metadata):
            yield from _alternatives([kind.type])
        else:
            yield kind


def _types_at(key: str | int, kind: inspect.Type, data: Any) -> Sequence[inspect.Type]:
    """The types that `kind` allows for `data[key]`. There is none if it has no such member."""
    match kind, key:
        case inspect.AnyType() | inspect.RawType(), _:
            return [kind]
        case inspect.DictType(value_type=value_type), str():
            return [value_type]
        case inspect.CollectionType(item_type=item_type), int():
            return [item_type]
        case inspect.TupleType(item_types=item_types), int(index):
            return item_types[index : index + 1]
        case inspect.NamedTupleType(fields=fields), int(index):
            return [field.type for field in fields[index : index + 1]]
        case inspect.StructType(array_like=True), int():
            return [inspect.AnyType()]
        case inspect.StructType(tag_field=str(tag_field), tag=tag), str():
            if data.get(tag_field, tag) != tag:
                return []
            if key == tag_field:
                return [inspect.AnyType()]
    if isinstance(kind, _OBJECTS):
        return [field.type for field in kind.fields if field.encode_name == key]
    return []
