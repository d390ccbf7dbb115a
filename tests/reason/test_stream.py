import pytest

from whosays.reason.stream import whole_sentences


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("It is 3.5 m high [1]. Dr. Roe built it [2].", ["It is 3.5 m high [1].", "Dr. Roe built it [2]."]),
        ("It is high. [1] It is old.[1, 2]", ["It is high [1].", "It is old[1][2]."]),
        ("\n It is high [1].\nClaim: another", ["It is high [1]."]),
        ("It is high [1]. It is", ["It is high [1].", "It is"]),
        (" \n", []),
    ],
)
def test_sentences_are_the_same_however_the_reply_is_cut(reply, expected):
    for size in (1, 2, 3, 7, len(reply)):
        pieces = [reply[start : start + size] for start in range(0, len(reply), size)]
        assert list(whole_sentences(pieces)) == expected


def test_a_sentence_comes_as_soon_as_the_next_begins():
    pieces = iter(["It is high", " [1].", " It", " is old."])
    assert next(whole_sentences(pieces)) == "It is high [1]."
    assert list(pieces) == [" is old."]
