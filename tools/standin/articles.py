"""The stand-in web's articles, and a search over them."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from html import escape

from whosays.text.words import terms

_MARKUP = re.compile(r"<(script|style)\b.*?</\1>|<[^>]*>", re.S | re.I)


@dataclass
class Article:
    """`text` has a paragraph a line and headings as `# Heading`. `html`, when given, is served as it is.

    Only articles with `text` are on the stand-in Wikipedia.
    """

    slug: str
    title: str
    text: str = ""
    html: str = ""

    def page(self) -> str:
        if self.html:
            return self.html
        body = "\n".join(
            f"<h2>{escape(line[2:])}</h2>" if line.startswith("# ") else f"<p>{escape(line)}</p>"
            for line in self.text.splitlines()
            if line.strip()
        )
        title = escape(self.title)
        return (
            f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{title}</title></head><body>'
            f'<nav><a href="/">Front page</a></nav><article><h1>{title}</h1>\n{body}</article></body></html>'
        )

    def snippet(self) -> str:
        return " ".join((self.text or self.title)[:160].split())


class Index:
    def __init__(self) -> None:
        self.articles: dict[str, Article] = {}
        self._counts: dict[str, Counter[str]] = {}

    def add(self, article: Article) -> None:
        self.articles[article.slug] = article
        body = article.text or _MARKUP.sub(" ", article.html)
        self._counts[article.slug] = Counter(terms(article.title) * 3 + terms(body))

    def search(self, query: str, every_term: bool) -> list[Article]:
        """Return the articles that hold any, or every, term of the query: best first, then as added."""
        wanted = sorted(set(terms(query)))
        scores: dict[str, float] = dict.fromkeys(self._counts, 0.0)
        matched: Counter[str] = Counter()
        for term in wanted:
            holders = {slug: counts[term] for slug, counts in self._counts.items() if term in counts}
            for slug, count in holders.items():
                scores[slug] += math.log(1 + len(scores) / len(holders)) * count / (count + 1.2)
                matched[slug] += 1
        needed = max(len(wanted), 1) if every_term else 1
        slugs = sorted((slug for slug in scores if matched[slug] >= needed), key=lambda slug: -scores[slug])
        return [self.articles[slug] for slug in slugs]
