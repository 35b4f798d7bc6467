import json

import pytest
import yaml
from drf_spectacular.generators import SchemaGenerator

from tests.builders import enter
from tournament.caching.responses import MOST_BYTES, ResponseCache
from tournament.caching.revisions import SharedResponse

STANDINGS = "/api/v1/events/cup/standings/"


def page_of(event, size):
    response = SharedResponse(bytes(size), headers={"ETag": '"1"'})
    response.event = event
    return response


def test_a_page_that_is_replaced_gives_its_room_back(event):
    cache = ResponseCache()
    rules = cache.keep(("rules",), page_of(event, 10))
    for _revision in range(10):
        cache.keep(("board",), page_of(event, MOST_BYTES // 8))
    assert cache.find(("rules",)) is rules


def test_when_it_is_full_the_page_least_recently_asked_for_goes(event):
    cache = ResponseCache()
    for name in ("board", "rules", "results"):
        cache.find(("board",))
        cache.keep((name,), page_of(event, MOST_BYTES // 3))
    assert [bool(cache.find((name,))) for name in ("board", "rules", "results")] == [1, 0, 1]


def test_a_page_too_large_to_keep_is_still_answered(event, rf):
    cache = ResponseCache()
    cache.keep(("board",), page_of(event, 10))
    large = cache.keep(("board",), page_of(event, MOST_BYTES))
    assert (len(large.answer(rf.get("/")).content), cache.find(("board",))) == (MOST_BYTES, None)


@pytest.mark.parametrize("path", ["/e/cup/", "/e/cup/results.csv", STANDINGS])
def test_a_query_that_the_page_ignores_costs_one_question(
    heats, client, django_assert_num_queries, path
):
    client.get(path)
    enter(heats, "H1", 1, 0, 1, 2, 3)
    first = client.get(f"{path}?x=1")
    with django_assert_num_queries(1) as asked:
        assert client.get(f"{path}?x=2").content == first.content
    assert asked[0]["sql"].startswith("SELECT 1 ")


def test_a_query_that_is_refused_is_refused_once_the_page_is_cached_too(heats, client):
    assert client.get(STANDINGS).status_code == 200
    queries = ["preview=true", "format=xml", "x=%00"]
    assert [client.get(f"{STANDINGS}?{each}").status_code for each in queries] == [400, 404, 400]


def test_the_schema_is_not_worked_out_again_for_another_query(client, monkeypatch):
    as_json = client.get("/api/v1/schema/?format=json")
    as_yaml = client.get("/api/v1/schema/")
    assert json.loads(as_json.content) == yaml.safe_load(as_yaml.content)
    assert as_yaml["Content-Type"] == "application/vnd.oai.openapi; charset=utf-8"
    monkeypatch.delattr(SchemaGenerator, "get_schema")
    assert client.get("/api/v1/schema/?x=1&version=2&lang=xx").content == as_yaml.content
