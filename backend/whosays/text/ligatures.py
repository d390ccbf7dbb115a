"""The single characters that PDFs have for "fi", "fl" and the like."""

import re
import unicodedata

_LIGATURE = re.compile("[\ufb00-\ufb06]")


def without_ligatures(text: str) -> str:
    return _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
