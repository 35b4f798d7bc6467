import time

import pytest

from tournament.caching.local_cache import MOST_BYTES, MOST_ENTRIES, LocalCache


@pytest.fixture
def cache(request):
    made = LocalCache(request.node.name, {})
    yield made
    made.clear()


def test_when_it_is_full_what_was_least_recently_read_goes(cache):
    third = bytes(MOST_BYTES // 3)
    cache.set_many({"board": third, "rules": third})
    cache.get("board")
    cache.set("results", third)
    assert set(cache.get_many(["board", "rules", "results"])) == {"board", "results"}


def test_small_values_are_bounded_too(cache):
    keys = [f"guess:{number}" for number in range(2 * MOST_ENTRIES)]
    cache.set_many(dict.fromkeys(keys, 1))
    assert list(cache.get_many(keys)) == keys[MOST_ENTRIES:]


def test_a_value_too_large_to_keep_takes_its_old_one_away_and_no_other(cache):
    cache.set_many({"board": "old", "rules": "kept"})
    cache.set("board", bytes(MOST_BYTES))
    assert cache.get_many(["board", "rules"]) == {"rules": "kept"}


def test_a_value_lasts_as_long_as_was_asked(cache, monkeypatch):
    cache.set_many({"counted": 1, "touched": 1}, 10)
    cache.set("for ever", 1, None)
    assert (cache.incr("counted"), cache.add("counted", 9)) == (2, False)
    assert cache.touch("touched", 60)
    later = time.time() + 11
    monkeypatch.setattr(time, "time", lambda: later)
    assert set(cache.get_many(["counted", "touched", "for ever"])) == {"touched", "for ever"}
    assert (cache.touch("counted"), cache.add("counted", 9)) == (False, True)
