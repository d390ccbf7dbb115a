"""A small source text, and claims that it settles."""

LIGHTHOUSE = (
    "The Harrow Point lighthouse stands on a granite ledge. "
    "The lighthouse was first lit in 1874. "
    "The tower is painted in red and white bands."
)
TRUE_CLAIM = "The Harrow Point lighthouse stands on a granite ledge."
FALSE_CLAIM = "The Harrow Point lighthouse was first lit in 1902."
