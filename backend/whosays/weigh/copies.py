"""Find the documents that are not independent: pages of one site, and copies of one text."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from whosays.text.addresses import page_key
from whosays.text.sentences import sentences
from whosays.text.words import words
from whosays.types import Claim, Document

_PHRASE_WORDS = 5
# The start of a document is enough to know its copies by.
_COMPARED_CHARS = 20_000
# Two independent writers do not hit on the same sentence of this many phrases.
_DISTINCTIVE_PHRASES = 10
# A text of this many phrases that lies whole inside another was copied, not quoted.
_ARTICLE_PHRASES = 60
# A phrase in more documents than this is boilerplate, or its copies are already joined.
_MOST_HOLDERS = 20


def voices(documents: Sequence[Document]) -> list[str]:
    """Return a name for each document, the same for those that count as one."""
    names = [document.site or document.url or f"document {index}" for index, document in enumerate(documents)]
    for one, other in _copies(documents):
        kept, merged = names[one], names[other]
        if kept != merged:
            names = [kept if name == merged else name for name in names]
    return names


def is_own_page(claim: Claim, documents: Sequence[Document]) -> list[bool]:
    """Say of each document whether it is the page that the claim stands on, or a copy of that."""
    if not claim.page_url and not claim.context:
        return [False] * len(documents)
    own = [bool(claim.page_url) and page_key(d.url) == page_key(claim.page_url) for d in documents]
    copied = {index for pair in _copies(documents) if own[pair[0]] or own[pair[1]] for index in pair}
    return [
        own[index] or index in copied or _repeats(document, claim) for index, document in enumerate(documents)
    ]


def _repeats(document: Document, claim: Claim) -> bool:
    # A fact-checker quotes the very paragraph that it goes on to correct.
    if document.reviews or document.kind == "fact-checker":
        return False
    claimed = _phrases(claim.text)
    around = _phrases(claim.context) - claimed
    if len(around) >= _DISTINCTIVE_PHRASES:
        return len(around & _phrases(document.text)) >= 0.8 * len(around)
    # With only the claim to go by, a copy has it as a sentence of its own, not as a quotation.
    bare = (sentence for sentence in sentences(document.text) if sentence[0] not in "\"“‘'")
    return len(claimed) >= _DISTINCTIVE_PHRASES and any(_phrases(sentence) == claimed for sentence in bare)


def _copies(documents: Sequence[Document]) -> list[tuple[int, int]]:
    phrases = [_phrases(document.text[:_COMPARED_CHARS]) for document in documents]
    holders: defaultdict[int, list[int]] = defaultdict(list)
    pairs = []
    for index, own in enumerate(phrases):
        shared = Counter(earlier for phrase in own for earlier in holders[phrase])
        for earlier, count in shared.items():
            shorter, longer = sorted((len(own), len(phrases[earlier])))
            if count >= 0.5 * longer or count >= max(0.85 * shorter, _ARTICLE_PHRASES):
                pairs.append((earlier, index))
        for phrase in own:
            if len(holders[phrase]) < _MOST_HOLDERS:
                holders[phrase].append(index)
    return pairs


def _phrases(text: str) -> set[int]:
    found = words(text)
    return {
        hash(tuple(found[start : start + _PHRASE_WORDS])) for start in range(len(found) - _PHRASE_WORDS + 1)
    }
