"""Whether a claim speaks of how things are now, or of what is still to come."""

import re

from whosays.text.english.quantities import quantities

NOT_YET = re.compile(r"\b(?:will|would|shall|can|could|may|might|should)\b")
UNREAL = re.compile(
    rf"{NOT_YET.pattern}|\b(?:[Ii]f|[Uu]nless|[Oo]nce|Should|Had|"
    r"(?:is|are|was|were|[A-Z]\w+) to)\b|['’]ll\b|\?"
)
_PAST = re.compile(r"\b(?:was|were|had|did)\b")
_PRESENT = re.compile(r"\b(?:is|are|has|have|now|currently|still|today|[a-z]+[^s\W]s)\b")
# A new page outranks an old one on who the mayor is, not on whether the Earth is flat.
_CHANGEABLE = re.compile(
    r"\b(?:now|current\w*|still|today|latest|remains?|record|most|(?-i:[a-z]{3,}est)|president|minister|mayor"
    r"|governor|senator|chancellor|king|queen|pope|chief|ceo|chair\w*|director|head|lead(?:er|s)|coach|manager"
    r"|captain|champions?|members?|own(?:s|er|ed)|runs|lives|works|plays|employs|married|alive|open|closed"
    r"|legal|banned|headquarter\w+|based|capital|population|people|residents|inhabitants|employees|staff"
    r"|students|users|customers|subscribers|visitors|stores|branches|rate|price|costs|fares?|fees?|tolls?"
    r"|tax|wage|salary|worth|revenue|debt|inflation|unemployment|limit)\b",
    re.IGNORECASE,
)


def is_about_the_present(claim: str) -> bool:
    if _PAST.search(claim) or any(figure.kind == "date" for figure in quantities(claim)):
        return False
    return bool(_PRESENT.search(claim) and _CHANGEABLE.search(claim))
