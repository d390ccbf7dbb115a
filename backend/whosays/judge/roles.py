"""What one line of a page does: state something, pass it on, deny it, take it back, plan it or confirm it.

The model sees only the frame of a line. The claim's words, names and figures are masked, and so is any word
outside its small vocabulary, so it cannot learn that some subject or speaker is usually wrong.
"""

import functools
import re
from collections.abc import Container, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, get_args

from whosays.fitted import FITTED
from whosays.judge.linear import LinearModel, shipped
from whosays.text.english.words import POSSESSIVE, TELLING_WORDS
from whosays.text.words import STOP_WORDS, is_negated, stem

Role = Literal["plain", "reports", "denies", "withdraws", "plans", "confirms"]
ROLES: tuple[Role, ...] = get_args(Role)
ROLE_MODEL = FITTED / "line-roles.json"

CLAIMED, NAME, FIGURE, UNKNOWN = "{}", "@", "0", "_"
_TELLING, _PLANNING = 0.8, 1.15
_TOKEN = re.compile(r"""\{\}|\d+(?:[.,:]\d+)*|[^\W\d_]+(?:['’]t\b)?|[@?!:"“”]""")
_SAME_MARK = str.maketrans("“”’", '""\'')


@dataclass(frozen=True)
class RoleModel:
    model: LinearModel[Role]

    @functools.cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(name for weights in self.model.weights.values() for name in weights)

    def is_telling(self, term: str) -> bool:
        """Say whether the term points to any role, as "hoax" does and "bridge" does not."""
        plain, *others = (self.model.weights[role].get(term, 0) for role in ROLES)
        return max(others) - plain >= _TELLING

    def speaks_of_a_plan(self, term: str) -> bool:
        """As "draft" does. Weaker words, such as "growth", are only the subjects that plans often have."""
        return (
            self.model.weights["plans"].get(term, 0) - self.model.weights["plain"].get(term, 0) >= _PLANNING
        )

    def roles(self, line: str, claimed: Container[str] = ()) -> Mapping[Role, float]:
        return self.model.probabilities(role_features(masked(line, claimed, self.vocabulary)))


def masked(line: str, claimed: Container[str], vocabulary: Container[str]) -> list[str]:
    """Return the line's frame. `claimed` holds the claim's terms, and `vocabulary` the words to keep."""
    tokens = _TOKEN.findall(POSSESSIVE.sub("", line))
    # In a headline a capital is no sign of a name.
    is_headline = sum(token.islower() and token not in STOP_WORDS for token in tokens) == 0
    frame: list[str] = []
    for token in tokens:
        word = token.translate(_SAME_MARK).casefold()
        if word not in STOP_WORDS and word[0].isalnum() and stem(word) in claimed:
            word = CLAIMED
        elif word[0].isdigit():
            word = FIGURE
        elif word[0].isalpha():
            follows_a_name = frame[-1:] == [NAME] and token.istitle() and not is_headline
            if follows_a_name or (word not in vocabulary and stem(word) not in vocabulary):
                word = NAME if token[0].isupper() and not is_headline else UNKNOWN
        _append(frame, word)
    return frame


def role_features(frame: list[str]) -> dict[str, float]:
    stems = [stem(word) if word.isalpha() else word for word in frame]
    found = {*frame, *stems, *(f"{one} {other}" for one, other in pairwise(["^", *stems, "$"]))}
    # A long line has more chances to hold a telling word by accident.
    return dict.fromkeys(sorted(found), min(1.0, (12 / len(found)) ** 0.3))


@functools.cache
def shipped_role_model() -> RoleModel:
    return RoleModel(shipped(ROLE_MODEL))


def _append(frame: list[str], word: str) -> None:
    """A run of masked words is one mask, and so are the claim's words with the small ones between them."""
    if word == CLAIMED:
        between = 0
        while between < len(frame) and _is_filler(frame[-1 - between]):
            between += 1
        if between < len(frame) and frame[-1 - between] == CLAIMED:
            del frame[-1 - between :]
    if word not in (NAME, FIGURE, UNKNOWN) or frame[-1:] != [word]:
        frame.append(word)


def _is_filler(word: str) -> bool:
    is_telling = is_negated(word) or word in TELLING_WORDS
    return word in (NAME, FIGURE, UNKNOWN) or (word in STOP_WORDS and not is_telling)
