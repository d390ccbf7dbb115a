import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whosays.retrieve.queries import MAX_QUERY_CHARS, keyword_queries, plain_query


@pytest.mark.parametrize(
    ("claim", "query"),
    [
        ("It rose 4.5% to $3,200 by 10:30.[12]", "It rose 4.5% to $3,200 by 10:30."),
        ('!!g "plums" site:a.test -jam OR \\pears :de <3', "g plums site a.test jam or pears de 3"),
        ("A well-known\nfact\x1b!", "A well-known fact"),
    ],
)
def test_operators_are_stripped_and_words_kept(claim, query):
    assert plain_query(claim) == query


@pytest.mark.parametrize(
    ("claim", "queries"),
    [
        (
            "The Orrin Bridge was not designed by Ada Venn in 1950.",
            ["Orrin Bridge Ada Venn designed", "Orrin Bridge Ada Venn", "Orrin Bridge"],
        ),
        ("Apollo 11 didn't land.", ["Apollo 11 land", "Apollo 11"]),
        ("Norway's population is over 9 million.", ["Norway population", "Norway"]),
        ("the moon causes ocean tides", ["moon causes ocean tides", "moon causes ocean", "moon causes"]),
        ("It is 7.", ["It is 7."]),
    ],
)
def test_keyword_queries_loosen_towards_the_subject(claim, queries):
    assert keyword_queries(claim) == queries


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(max_size=40), st.integers(1, 30))
def test_any_claim_gives_few_short_queries_without_commands(text, repeats):
    queries = keyword_queries(text * repeats)
    assert 1 <= len(queries) <= 3
    for query in [*queries, plain_query(text * repeats)]:
        assert len(query) <= MAX_QUERY_CHARS
        assert not any(word.startswith(("!", ":", "<", "-", '"')) for word in query.split())
