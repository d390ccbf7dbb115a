"""docs/openapi.yaml, held against the daemon's routes, types and replies."""

import base64
import re
from dataclasses import dataclass, replace

import yaml
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from tests.support.daemon import read_events
from tests.support.toy_sources import TOY_SOURCES
from tools import openapi
from whosays import __version__
from whosays.formats.registry import FORMATS, Format
from whosays.pipeline import Pipeline, request_json
from whosays.server.app import create_app
from whosays.server.live_pipeline import LivePipeline
from whosays.server.routes.declaring import ROUTES, Services, route
from whosays.settings.catalogue import CATALOGUE
from whosays.settings.sources import SOURCES

API = yaml.safe_load(openapi.PATH.read_text(encoding="utf-8"))
SCHEMAS = API["components"]["schemas"]
OPERATIONS = {
    (method.upper(), path): operation
    for path, item in API["paths"].items()
    for method, operation in item.items()
}


def closed(node):
    """The file leaves room for later keys. Here a key that it lacks is a mistake."""
    if isinstance(node, list):
        return [closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "allOf" in node:
        node = dict(node)
        base = closed(SCHEMAS[node.pop("allOf")[0]["$ref"].rpartition("/")[2]])
        return base | {"properties": base["properties"] | closed(node["properties"])}
    strict = {"additionalProperties": False} if "properties" in node else {}
    return strict | {key: closed(value) for key, value in node.items()}


def hold(value, described):
    """Validate `value` against a request body or a response of the file."""
    if "$ref" in described:
        *_, group, name = described["$ref"].split("/")
        described = API["components"][group][name]
    schema = described["content"]["application/json"]["schema"] | {"components": {"schemas": SCHEMAS}}
    Draft202012Validator(closed(schema), format_checker=Draft202012Validator.FORMAT_CHECKER).validate(value)


def app_of(pipeline):
    return create_app(Services(LivePipeline(pipeline, {}), "secret"))


def test_the_file_is_valid_and_has_this_releases_version_and_limits():
    validate(API)
    assert API["info"]["version"] == __version__
    keys = SCHEMAS["CheckRequest"]["properties"]
    assert keys["claim"]["maxLength"] == request_json.MAX_CLAIM_CHARACTERS
    assert keys["documents"]["maxItems"] == request_json.MAX_DOCUMENTS
    assert keys["source_urls"]["maxItems"] == request_json.MAX_SOURCE_URLS


def test_it_has_the_daemons_routes_and_knows_which_need_the_token(settings):
    app = app_of(Pipeline(settings))
    routes = {
        (method, re.sub("<.*?>", "{id}", rule.rule))
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/v1/")
    }
    assert routes == set(OPERATIONS)
    assert {key for key, operation in OPERATIONS.items() if operation.get("security") == []} == {
        ("GET", "/v1/health"),
        ("POST", "/v1/sessions"),
        ("POST", "/v1/pairings"),
        ("GET", "/v1/pairings/{id}"),
    }
    for (method, path), operation in OPERATIONS.items():
        reply = app.test_client().open(path.format(id="none"), method=method)
        assert (reply.status_code == 401) == (operation.get("security") != []), path
        hold(
            reply.json, operation["responses"].get(str(reply.status_code), operation["responses"]["default"])
        )


def test_the_file_is_what_the_declarations_give():
    assert openapi.PATH.read_text(encoding="utf-8") == openapi.render(), "Run `python -m tools.openapi`."


def test_a_new_source_ranker_and_format_are_described_by_their_entries_alone(monkeypatch):
    monkeypatch.setitem(SOURCES, "almanac", TOY_SOURCES["almanac"])
    monkeypatch.setitem(CATALOGUE, "toy-ranker", replace(CATALOGUE["cross-encoder"], name="toy-ranker"))
    monkeypatch.setattr("whosays.formats.registry.FORMATS", [*FORMATS, Format("Toy", "toy", (".toy",))])
    schemas = openapi.describe_api()["components"]["schemas"]
    assert "almanac" in schemas["SettingValues"]["properties"]["sources"]["items"]["enum"]
    assert "toy-ranker" in schemas["SettingChanges"]["properties"]["ranker"]["enum"]
    assert "or Toy file" in schemas["CheckBody"]["properties"]["files"]["description"]


def test_a_new_route_is_validated_guarded_and_described_by_its_declaration_alone(settings):
    @dataclass(frozen=True)
    class Shout:
        words: str

    @route("POST", "/v1/shouts", 201)
    def start_shouting(_: Services, body: Shout) -> Shout:
        """Say it louder."""
        return Shout(body.words.upper())

    try:
        described = openapi.describe_api()
        client = app_of(Pipeline(settings)).test_client()
    finally:
        ROUTES.pop()
    assert described["paths"]["/v1/shouts"]["post"]["operationId"] == "startShouting"
    assert described["components"]["schemas"]["Shout"]["required"] == ["words"]
    assert client.post("/v1/shouts", json={"words": "hi"}).status_code == 401
    client.environ_base["HTTP_AUTHORIZATION"] = "Bearer secret"
    reply = client.post("/v1/shouts", json={"words": "hi"})
    assert (reply.status_code, reply.json) == (201, {"words": "HI"})
    assert (
        client.post("/v1/shouts", json={"words": 1}).json["error"]["message"] == '"words" must be a string.'
    )


def test_every_operation_answers_as_described(client):
    tried = set()

    def call(method, path, body=None, id="", **options):
        operation = OPERATIONS[method, path]
        if body is not None:
            hold(body, operation["requestBody"])
        reply = client.request(method, path.format(id=id), json=body, **options)
        assert reply.is_success, reply.text
        hold(reply.json(), operation["responses"][str(reply.status_code)])
        tried.add((method, path))
        return reply.json()

    claim = "The Harrow Point lighthouse was first lit in 1902. The Holm ferry takes 45 minutes."
    text = claim.replace("1902", "1874")
    document = {"text": text, "url": "https://coast.example/", "title": "The coast", "date": "2024-03-04"}
    check = call("POST", "/v1/checks", {"claim": claim, "documents": [document], "reason": False})["id"]
    for _, snapshot in read_events(client, check):
        hold(snapshot, OPERATIONS["GET", "/v1/checks/{id}"]["responses"]["200"])
    tried.add(("GET", "/v1/checks/{id}/events"))
    result = call("GET", "/v1/checks/{id}", id=check)
    assert set(result) == {*SCHEMAS["Result"]["required"], "parts"}
    assert set(result["parts"][0]["evidence"][0]) == set(SCHEMAS["Evidence"]["properties"])
    call("POST", "/v1/checks/{id}/cancel", id=check)

    assert call("POST", "/v1/queries", {"claim": claim})["queries"]
    assert call("POST", "/v1/scans", {"text": text, "limit": 2})["claims"]
    assert call("GET", "/v1/history")["entries"]
    record = call("GET", "/v1/history/{id}", id=check)
    call("DELETE", "/v1/history/{id}", id=check)
    call("POST", "/v1/history", record)
    assert call("GET", "/v1/history/{id}", id=check) == record
    call("DELETE", "/v1/history")
    assert set(call("GET", "/v1/settings")["values"]) == set(SCHEMAS["SettingValues"]["properties"])
    call("PATCH", "/v1/settings", {"history_days": 30})
    call("PATCH", "/v1/settings", {"trusted_sites": {"add": ["good.example"]}})
    call(
        "POST", "/v1/sites/import", {"data": base64.b64encode(b"gossip.example").decode(), "list": "blocked"}
    )
    assert call("GET", "/v1/health")["models"]
    call("GET", "/v1/extension")
    call("POST", "/v1/sessions", {"code": "secret"})
    pairing = call("POST", "/v1/pairings", headers={"Origin": "chrome-extension://abc"})
    call("POST", "/v1/pairings/confirm", {"code": pairing["code"]})
    assert call("GET", "/v1/pairings/{id}", id=pairing["id"])["token"]
    assert call("POST", "/v1/pairings/status", {"code": pairing["code"]}) == {"status": "collected"}
    assert tried == set(OPERATIONS)
