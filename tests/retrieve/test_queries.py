import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whosays.retrieve.queries import MAX_QUERY_CHARS, plain_query, queries_for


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
    ("claim", "keywords", "subject"),
    [
        (
            "The Orrin Bridge was not designed by Ada Venn in 1950.",
            "Orrin Bridge Ada Venn designed",
            "Orrin Bridge",
        ),
        ("Apollo 11 didn't land.", "Apollo 11 land", "Apollo 11"),
        ("Norway's population is over nine million.", "Norway population", "Norway"),
        ("Norway had 12% inflation in 2019.", "Norway 2019 inflation", "Norway"),
        ("The Bank of Tace opened on 4 July 1802.", "Bank Tace opened", "Bank Tace"),
        ("American singer Cher has twenty-five awards.", "American Cher singer awards", "Cher"),
        ("the moon causes ocean tides", "moon causes ocean tides", "moon causes"),
        ("It is 7.", "It is 7.", "It is 7."),
    ],
)
def test_keywords_leave_out_the_disputed_figure_and_loosen_to_the_subject(claim, keywords, subject):
    queries = queries_for(claim)
    assert (queries.verbatim, queries.keywords, queries.subject) == (claim, keywords, subject)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(max_size=40), st.integers(1, 30))
def test_any_claim_gives_few_short_queries_without_commands(text, repeats):
    queries = queries_for(text * repeats)
    assert len(queries.further) <= 2
    for query in (queries.verbatim, queries.keywords, queries.subject, *queries.further):
        assert len(query) <= MAX_QUERY_CHARS
        assert not any(word.startswith(("!", ":", "<", "-", '"')) for word in query.split())
