"""Writes docs/openapi.yaml from the daemon's routes and their types: `python -m tools.openapi`."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from http import HTTPStatus
from pathlib import Path
from types import GenericAlias
from typing import Any, Literal, get_args, get_origin

import yaml
from pydantic import ConfigDict, TypeAdapter
from pydantic.alias_generators import to_camel
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core.core_schema import DataclassSchema

from whosays import Settings, __version__, schema
from whosays.formats.registry import format_names
from whosays.pipeline import request_json
from whosays.schema import Evidence
from whosays.server import options
from whosays.server.refusals import Error
from whosays.server.routes import ROUTES
from whosays.server.routes.declaring import Route
from whosays.settings.values import FIELDS, LISTS

PATH = Path(__file__).parents[1] / "docs" / "openapi.yaml"
Json = dict[str, Any]

_SCHEMAS = "#/components/schemas/"
_PARTS = ("body", "query", "return")
# Verdict, Status and the like, by their values.
_NAMED_CHOICES = {get_args(kind): name for name, kind in vars(schema).items() if get_origin(kind) is Literal}
# `check_request` holds these, for commands too.
_CHECK_LIMITS = {
    "claim": {"minLength": 1, "maxLength": request_json.MAX_CLAIM_CHARACTERS},
    "documents": {"maxItems": request_json.MAX_DOCUMENTS},
    "source_urls": {"maxItems": request_json.MAX_SOURCE_URLS},
}


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, _: object) -> bool:
        return False

    def sort(self, value: Json, parent_key: str | None = None) -> Json:
        """Keys stay in the order of their declaration."""
        return value

    def dataclass_schema(self, declared: DataclassSchema) -> Json:
        kind, described = declared["cls"], super().dataclass_schema(declared)
        keys = described["properties"]
        del described["title"]
        if is_dataclass(base := kind.__base__):
            inherited = {key.name for key in fields(base)}
            # pydantic refuses a reference that it did not make, so `_tidied` turns this into one.
            described["extends"] = base.__name__
            described["properties"] = {name: key for name, key in keys.items() if name not in inherited}
        if kind is schema.CheckRequest:
            for key, limits in _CHECK_LIMITS.items():
                keys[key] |= limits
        elif kind is request_json.CheckBody:
            keys["files"]["description"] += f" Each is a {format_names()} file."
        elif kind not in _sent_by_clients():
            # A reply holds every key, whatever its default, but the history keeps a quote as it was saved.
            later = ("sheet", "cells", "anchor") if kind is Evidence else ()
            described["required"] = [
                key.name for key in fields(kind) if "exclude_if" not in key.metadata and key.name not in later
            ]
            for key in keys.values():
                key.pop("default", None)
        return described


def describe_api() -> Json:
    routes = [route for route in ROUTES if route.rule.startswith("/v1/")]
    kinds = {(route.view, part): route.described.get(part) for route in routes for part in _PARTS}
    kinds = {key: kind for key, kind in kinds.items() if kind and not _is_stream(kind)}
    (error, *listed), schemas = _schemas_of([Error, *kinds.values()])
    described = dict(zip(kinds, listed, strict=True))
    schemas |= _settings_schemas()

    paths: Json = {}
    for route in routes:
        parts = {part: described.get((route.view, part)) for part in _PARTS}
        path = re.sub("<.*?>", "{id}", route.rule)
        paths.setdefault(path, {})[route.method.lower()] = _operation(route, parts, schemas)
    outcomes = {_SCHEMAS + name: schemas.pop(name) for name in list(schemas) if name.startswith("Outcome")}
    choices = {name: {"type": "string", "enum": list(values)} for values, name in _NAMED_CHOICES.items()}
    return _document(_tidied(paths, outcomes), choices | _tidied(schemas, outcomes), error)


def _schemas_of(kinds: list[Any]) -> tuple[list[Json], Json]:
    """A schema for each of `kinds`, and by name those that they refer to."""
    config = ConfigDict(use_attribute_docstrings=True)
    all_kinds: Any = GenericAlias(tuple, tuple(kinds))
    adapter: TypeAdapter[Any] = TypeAdapter(all_kinds, config=config)
    together = adapter.json_schema(ref_template=_SCHEMAS + "{model}", schema_generator=_Generator)
    return together["prefixItems"], together["$defs"]


def _sent_by_clients() -> set[object]:
    taken = {route.described.get(part) for route in ROUTES for part in ("body", "query")}
    return taken | {schema.Excerpt, schema.Review}


def _settings_schemas() -> Json:
    """Made at each call, since the sources and models to choose from are in registries."""
    values = {name: _setting_schema(name) for name in options.KINDS}
    for name, offered in options.choices().items():
        # The reader's own file or server may stand in place of a listed reasoner.
        values[name].get("items", values[name])["examples" if name == "reasoner" else "enum"] = offered
    values["port"]["description"] = f"A change takes {options.LOWEST_PORT} or above, and waits for a restart."
    changes = {}
    for name, value in values.items():
        edit = {
            "type": "object",
            "description": "In place of a whole list. What it does not name stays as it is.",
            "properties": {"add": value, "remove": value},
        }
        changes[name] = {"anyOf": [value, edit]} if value["type"] == "array" else value
    return {
        "SettingValues": {"type": "object", "properties": values, "required": list(values)},
        "SettingChanges": {"type": "object", "properties": changes},
    }


def _setting_schema(name: str) -> Json:
    # A list is described by its kind in JSON, and anything else with the limits that it is declared with.
    kind: Any = options.KINDS[name] if name in LISTS else FIELDS[name].type
    return TypeAdapter(kind).json_schema()


def _tidied(node: Any, inlined: Json) -> Any:
    """Put the `inlined` schemas in place of their references, and references in place of named choices."""
    if isinstance(node, list):
        return [_tidied(item, inlined) for item in node]
    if not isinstance(node, dict):
        return node
    if node.get("$ref") in inlined:
        return _tidied(inlined[node["$ref"]], inlined)
    if base := node.pop("extends", None):
        node = {"allOf": [{"$ref": _SCHEMAS + base}]} | node
    if name := _NAMED_CHOICES.get(tuple(node.get("enum", ()))):
        node = {"$ref": _SCHEMAS + name} | {key: node[key] for key in node if key not in ("type", "enum")}
    return {key: _tidied(value, inlined) for key, value in node.items()}


def _is_stream(kind: Any) -> bool:
    return get_origin(kind) is Iterator


def _operation(route: Route, parts: Json, schemas: Json) -> Json:
    summary, _, description = (inspect.getdoc(route.view) or "").partition("\n\n")
    operation: Json = {"operationId": to_camel(route.view.__name__), "summary": summary}
    if route.access == "open":
        operation["security"] = []
    parameters = []
    if "<" in route.rule:
        parameters.append({"name": "id", "in": "path", "required": True, "schema": {"type": "string"}})
    if parts["query"]:
        keys = schemas.pop(parts["query"]["$ref"].removeprefix(_SCHEMAS))["properties"]
        for name, value in keys.items():
            about = {"description": value.pop("description")} if "description" in value else {}
            parameters.append({"name": name, "in": "query", **about, "schema": value})
    reply = {"description": description or HTTPStatus(route.status).phrase, "content": _json(parts["return"])}
    if route.status == HTTPStatus.ACCEPTED:
        reply["headers"] = {"Location": {"schema": {"type": "string"}}}
    if _is_stream(route.described["return"]):
        replay = "Replay from the event after this one."
        parameters.append(
            {"name": "Last-Event-ID", "in": "header", "description": replay, "schema": {"type": "integer"}}
        )
        reply["content"] = {"text/event-stream": {"schema": {"type": "string"}}}
    if parameters:
        operation["parameters"] = parameters
    if parts["body"]:
        operation["requestBody"] = {"required": True, "content": _json(parts["body"])}
    responses = {str(route.status): reply}
    # Both take a place of which the daemon has only so many.
    if route.status == HTTPStatus.ACCEPTED or _is_stream(route.described["return"]):
        responses["429"] = {"$ref": "#/components/responses/Busy"}
    return operation | {"responses": responses | {"default": {"$ref": "#/components/responses/Error"}}}


def _json(described: Json) -> Json:
    return {"application/json": {"schema": described}}


def _document(paths: Json, schemas: Json, error: Json) -> Json:
    port = {"default": str(Settings().port)}
    retry_after = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "whosays",
            "version": __version__,
            "summary": "Check a claim against the web or a text, with models that run on this machine.",
            "description": "http-api.md has the limits and the rules of access. "
            "Later releases may add keys to a reply. In a request, a null counts as absent.",
            "license": {"name": "Apache-2.0", "identifier": "Apache-2.0"},
        },
        "servers": [{"url": "http://127.0.0.1:{port}", "variables": {"port": port}}],
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer", "description": "`whosays token` prints it."}
            },
            "responses": {
                "Busy": {
                    "description": "Too many checks are under way, or too many streams are open.",
                    "headers": {"Retry-After": retry_after},
                    "content": _json(error),
                },
                "Error": {
                    "description": "400, 401, 403, 404, 405, 413 or 500. The message names the next step.",
                    "content": _json(error),
                },
            },
            "schemas": schemas,
        },
    }


def render() -> str:
    heading = (
        "# Made by `python -m tools.openapi` from the routes in backend/whosays/server/routes. Do not edit.\n"
    )
    return heading + yaml.safe_dump(describe_api(), sort_keys=False, default_flow_style=None, width=110)


if __name__ == "__main__":
    PATH.write_text(render(), encoding="utf-8", newline="\n")
