from types import SimpleNamespace

import pytest

from csl_ros.report import summary_cache
from csl_ros.report.summary_cache import SummaryCache


def test_a_word_taught_while_a_summary_is_on_its_way_shows_in_the_next():
    words = ["red"]

    def fetch(*, with_lexicon):
        reply = {"lexicon": words.copy(), "cpu_seconds": 0.0} if with_lexicon else {}
        if "azure" not in words:
            words.append("azure")
            cache.outdate()
        return reply

    cache = SummaryCache(fetch, first_edition=7)
    assert (cache.summary(), cache.lexicon) == ({"lexicon_edition": 8}, ["red"])
    assert (cache.summary(), cache.lexicon) == ({"lexicon_edition": 9}, ["red", "azure"])
    cache.outdate()
    assert cache.summary() == {"lexicon_edition": 9}


@pytest.mark.parametrize(
    ("cpu_seconds", "seconds_to_reply", "listings"),
    [(0.001, 0.0, 30), (0.1, 0.1, 3), (0.001, 1, 20)],
)
def test_a_long_lexicon_is_listed_less_often_but_a_late_reply_is_no_reason(
    monkeypatch, cpu_seconds, seconds_to_reply, listings
):
    clock, asked = SimpleNamespace(now=0.0, monotonic=lambda: clock.now), []
    monkeypatch.setattr(summary_cache, "time", clock)

    def fetch(*, with_lexicon):
        asked.append(with_lexicon)
        clock.now += seconds_to_reply * with_lexicon
        return {"lexicon": [], "cpu_seconds": cpu_seconds} if with_lexicon else {}

    cache = SummaryCache(fetch, first_edition=0)
    while clock.now < 60:
        cache.summary()
        clock.now += 0.5
    assert sum(asked) == listings
