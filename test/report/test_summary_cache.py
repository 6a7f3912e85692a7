from csl_ros.report.summary_cache import SummaryCache


def test_a_word_taught_while_a_summary_is_on_its_way_shows_in_the_next():
    words = ["red"]

    def fetch(*, with_lexicon):
        reply = {"lexicon": words.copy()} if with_lexicon else {}
        if "azure" not in words:
            words.append("azure")
            cache.outdate()
        return reply

    cache = SummaryCache(fetch, first_edition=7)
    assert (cache.summary(), cache.lexicon) == ({"lexicon_edition": 8}, ["red"])
    assert (cache.summary(), cache.lexicon) == ({"lexicon_edition": 9}, ["red", "azure"])
    cache.outdate()
    assert cache.summary() == {"lexicon_edition": 9}
