"""Cut a document into passages that remember their heading and the sentence they lean on."""

from whosays.schema import Document, Passage
from whosays.text.english.words import LEANS_BACK
from whosays.text.sentences import paragraph_spans, sentence_spans
from whosays.text.words import HEADING_MARK

# Four of these and the reply fit the language model's context.
MAX_PARAGRAPH_CHARS = 1000
_MAX_LEAD_IN_CHARS = 300
_MAX_HEADING_CHARS = 120
_HEADLINE_WORDS = 5


def sentence_passages(document: Document) -> list[Passage]:
    passages = []
    heading = previous = ""
    for start, end in sentence_spans(document.text):
        mark = HEADING_MARK.match(document.text, start, end)
        if mark and (start == 0 or document.text[start - 1] in "\n\f"):
            # A headline can state a fact; "History" or a bare name cannot.
            if len(document.text[mark.end() : end].split()) >= _HEADLINE_WORDS:
                passages.append(Passage(document, mark.end(), end))
            heading, previous = document.text[mark.end() : end][:_MAX_HEADING_CHARS], ""
            continue
        sentence = document.text[start:end]
        if not any(character.isalnum() for character in sentence):
            continue
        leans = len(previous) <= _MAX_LEAD_IN_CHARS and (LEANS_BACK.match(sentence) or _runs_on(previous))
        passages.append(Passage(document, start, end, heading=heading, lead_in=previous if leans else ""))
        previous = sentence
    return passages


def _runs_on(sentence: str) -> bool:
    """Say whether it introduces what follows, as "Myth:" does, or leaves a quotation open."""
    opens_quotation = sentence.count('"') == 1 and ' "' in sentence
    return sentence.endswith(":") or opens_quotation or sentence.count("“") > sentence.count("”")


def paragraph_passages(document: Document) -> list[Passage]:
    """A long paragraph gives its sentences: cut short for a prompt, it might lose what it was chosen for."""
    passages = []
    for start, end in paragraph_spans(document.text):
        is_long = end - start > MAX_PARAGRAPH_CHARS
        spans = sentence_spans(document.text[start:end]) if is_long else [(0, end - start)]
        passages += [Passage(document, start + left, start + right) for left, right in spans]
    return passages
