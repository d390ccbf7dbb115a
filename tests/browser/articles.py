"""What the stand-in web knows, and the claims that a reader meets."""

from tools.standin import Article

TRUE_CLAIM = "The Skerry Point lighthouse is built of granite."
FALSE_CLAIM = "The Orlow Canal is open to boats all through the winter."
# Only one page covers this, so holding that page back holds the check.
SLOW_CLAIM = "The Vantry observatory has a copper dome."
MARKUP = "<img src=x onerror=alert(1)> <script>alert(2)</script>"
MARKUP_CLAIM = f"The Pellam museum sign reads {MARKUP} in red paint."

LIGHTHOUSE = Article(
    "lighthouse",
    "Skerry Point lighthouse",
    "The Skerry Point lighthouse is built of granite from a quarry on the same island.\n"
    "Its lamp was first lit in 1874, after three colliers were wrecked in a single winter.\n"
    "Keepers and their families lived in two cottages at its foot until the lamp was automated.\n"
    "Visitors may climb the stairs on summer weekends, when a boat runs from the mainland.",
)
CANAL = Article(
    "canal",
    "Orlow Canal",
    "The Orlow Canal is closed to boats all through the winter.\n"
    "It was dug to carry slate from the hills to the harbour, and has eleven locks.\n"
    "Volunteers cleared the towpath of brambles and rebuilt two of the bridges.\n"
    "Herons and kingfishers are often seen along its lower reaches near the old wharf.",
)
CLOSED = CANAL.text.splitlines()[0]
MUSEUM = Article(
    "museum",
    f"Pellam museum {MARKUP}",
    f"The Pellam museum sign reads {MARKUP} in red paint, as a joke for programmers.\n"
    "Its three rooms hold early home computers, most of which can still be switched on.\n"
    "A retired teacher began the collection in a garden shed and later gave it to the town.\n"
    "Entry is free, and school parties are welcome on weekday mornings during term.",
)
_OBSERVATORY = Article(
    "observatory",
    "Vantry observatory",
    "The Vantry observatory has a copper dome, which has turned green with age.\n"
    "A brewer paid for it so that his daughter could study variable stars.\n"
    "The telescope inside is still turned by a clockwork drive that is wound by hand.\n"
    "On clear Fridays the local society lets anyone look through it without charge.",
)
# Without `text` it is not on the stand-in Wikipedia.
OBSERVATORY = Article(_OBSERVATORY.slug, _OBSERVATORY.title, html=_OBSERVATORY.page())

BLOG = Article(
    "blog",
    "Notes from the coast",
    f"We set out early. {TRUE_CLAIM} It was shut when we came.\n"
    f"{FALSE_CLAIM} Or so the landlord told us.\n"
    f"{SLOW_CLAIM} We saw it from the train.\n"
    f"{MARKUP_CLAIM} Nobody could tell us why.",
)
