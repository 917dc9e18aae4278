"""JSON Schemas of declared types, in the forms that client generators read correctly."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, get_origin

import msgspec
from msgspec import NODEFAULT, UNSET, inspect

from oyunhane.kernel import DOCUMENTED_AS
from oyunhane.plugins.apidocs.games import OpenView, Unions
from oyunhane.plugins.apidocs.names import schema_names

Json = dict[str, Any]

_COMPONENTS = "#/components/schemas/"
_NAMED = (
    inspect.StructType,
    inspect.TypedDictType,
    inspect.DataclassType,
    inspect.NamedTupleType,
    inspect.EnumType,
)


class Schemas:
    """Hands out a schema for each type, and fills them all in once their shared parts are known.

    `core` has the kernel and the built-in plugins, whose names need no prefix.
    """

    def __init__(self, unions: Unions, core: Collection[str]) -> None:
        self.core = core
        self._unions = unions
        self._wanted: list[tuple[Any, Json]] = []
        self._requested: list[Any] = []

    def of_answer(self, kind: Any) -> Json:
        self._wanted.append((kind, {}))
        return self._wanted[-1][1]

    def of_request(self, kind: Any) -> Json:
        self._requested.append(kind)
        return self.of_answer(kind)

    def components(self) -> Json:
        asked = [kind for kind, _ in self._wanted]
        classes, requested = self._reached(asked), self._reached(self._requested)
        published = [kind for info in classes.values() for kind in _published(info).values()]
        kinds = [*classes, *asked, *published]
        made, parts = msgspec.json.schema_components(kinds, ref_template="{name}")
        names = schema_names(classes, self.core)
        theirs = {kind: made[index]["$ref"] for index, kind in enumerate(classes)}
        references = {theirs[kind]: _COMPONENTS + name for kind, name in names.items()}
        rest = iter(made[len(classes) :])
        for _, blank in self._wanted:
            blank.update(_tidy(next(rest), references))
        components = {}
        for kind, info in classes.items():
            schema = parts[theirs[kind]]
            for field in _published(info):
                schema["properties"][field] = next(rest)
            if members := self._unions.get(kind):
                alternatives = [{"$ref": theirs[member]} for member in members]
                schema = {"description": schema["description"], "anyOf": alternatives}
            elif isinstance(info, inspect.StructType) and not info.array_like:
                _describe_struct(schema, info, answer_only=kind not in requested)
            components[names[kind]] = {**_tidy(schema, references), "title": names[kind]}
        return dict(sorted(components.items()))

    def _reached(self, kinds: Iterable[Any]) -> dict[Any, Any]:
        """The named types that these lead to, each with what `inspect` says of it."""
        found: dict[Any, Any] = {}
        waiting = list(inspect.multi_type_info(kinds))
        while waiting:
            info = waiting.pop()
            if isinstance(info, _NAMED):
                if info.cls in found:
                    continue
                found[info.cls] = info
                more = [*self._unions.get(info.cls, ()), *_published(info).values()]
                waiting += inspect.multi_type_info(more)
            waiting += _inner_types(info)
        return found


def _inner_types(info: Any) -> Iterator[inspect.Type]:
    for value in msgspec.structs.astuple(info):
        for each in value if isinstance(value, tuple) else [value]:
            if isinstance(each, inspect.Field):
                yield each.type
            elif isinstance(each, inspect.Type):
                yield each


def _published(info: inspect.Type) -> dict[str, Any]:
    """The types that a struct's fields are `documented_as`, by their names on the wire."""
    if not isinstance(info, inspect.StructType) or info.array_like:
        return {}
    return {
        field.encode_name: extra[DOCUMENTED_AS]
        for field in info.fields
        if DOCUMENTED_AS in (extra := getattr(field.type, "extra", None) or {})
    }


def _describe_struct(schema: Json, info: inspect.StructType, *, answer_only: bool) -> None:
    """An answer has every field that its struct cannot omit. A request needs no defaulted one."""
    kind = get_origin(info.cls) or info.cls
    if issubclass(kind, OpenView):
        schema["additionalProperties"] = True
    if answer_only and not kind.__struct_config__.omit_defaults:
        # `inspect` reports a default of UNSET as no default at all.
        schema["required"] += [
            field.encode_name
            for field in info.fields
            if field.default not in (NODEFAULT, UNSET) or field.default_factory is not NODEFAULT
        ]


def _tidy(schema: Json, references: dict[str, str]) -> Json:
    """A copy with our names in its references, and without the forms that generators misread."""
    tidy = dict(schema)
    for key, value in schema.items():
        if key == "$ref":
            tidy[key] = references.get(value, value)
        elif key == "discriminator":
            mapping = {tag: references[name] for tag, name in value["mapping"].items()}
            tidy[key] = {**value, "mapping": mapping}
        elif key == "properties":
            tidy[key] = {name: _tidy(inner, references) for name, inner in value.items()}
        elif key in ("anyOf", "prefixItems"):
            tidy[key] = [_tidy(inner, references) for inner in value]
        elif key in ("items", "additionalProperties", "propertyNames") and isinstance(value, dict):
            tidy[key] = _tidy(value, references)
    if tidy.get("items") is False:  # `maxItems` says the same.
        del tidy["items"]
    if tidy.get("type") == "array" and "prefixItems" not in tidy:
        tidy.setdefault("items", {})
    if tidy.get("type") == "object" and "properties" not in tidy:
        tidy.setdefault("additionalProperties", True)
    if len(tidy.get("enum", ())) == 1 and isinstance(tidy["enum"][0], str):
        tidy |= {"type": "string", "const": tidy.pop("enum")[0]}
    if "default" in tidy:  # Generators take a field with `default` to be always present.
        tidy["x-default"] = tidy.pop("default")
    return tidy
