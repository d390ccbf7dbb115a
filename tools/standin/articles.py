"""The stand-in web's articles, and a search over them."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from html import escape

from whosays.text.words import terms

_MARKUP = re.compile(r"<(script|style)\b.*?</\1>|<[^>]*>", re.S | re.I)


@dataclass
class Article:
    """`text` has a paragraph a line and headings as `# Heading`. `html`, when given, is served as it is.

    Only articles with `text` are on the stand-in Wikipedia, where `text` is what is searched and extracted.
    """

    slug: str
    title: str
    text: str = ""
    html: str = ""

    def page(self) -> str:
        if self.html:
            return self.html
        title = escape(self.title)
        return (
            f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{title}</title></head><body>'
            f'<nav><a href="/">Front page</a></nav><article><h1>{title}</h1>\n'
            f"{self.body()}</article></body></html>"
        )

    def body(self) -> str:
        return self.html or "\n".join(
            f"<h2>{escape(line[2:])}</h2>" if line.startswith("# ") else f"<p>{escape(line)}</p>"
            for line in self.text.splitlines()
            if line.strip()
        )

    def snippet(self) -> str:
        return " ".join((self.text or self.title)[:160].split())


class Index:
    def __init__(self) -> None:
        self.articles: dict[str, Article] = {}
        # For each term, how often each article holds it.
        self._holders: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._places: dict[str, int] = {}
        self._wiki_slugs: dict[str, str] = {}

    def add(self, article: Article) -> None:
        if article.slug in self.articles:
            for holders in self._holders.values():
                holders.pop(article.slug, None)
        self.articles[article.slug] = article
        self._places.setdefault(article.slug, len(self._places))
        if article.text:
            self._wiki_slugs.setdefault(article.title.replace("_", " "), article.slug)
        body = article.text or _MARKUP.sub(" ", article.html)
        for term, count in Counter(terms(article.title) * 3 + terms(body)).items():
            self._holders[term][article.slug] = count

    def wiki_article(self, title: str) -> Article | None:
        return self.articles.get(self._wiki_slugs.get(title.replace("_", " "), ""))

    def search(self, query: str, every_term: bool) -> list[Article]:
        """Return the articles that hold any, or every, term of the query: best first, then as added."""
        holders = [self._holders.get(term, {}) for term in sorted(set(terms(query)))]
        if every_term:
            slugs = {
                slug for slug in min(holders, key=len, default={}) if all(slug in one for one in holders)
            }
        else:
            slugs = {slug for one in holders for slug in one}

        def score(slug: str) -> float:
            return sum(
                math.log(1 + len(self.articles) / len(one)) * one[slug] / (one[slug] + 1.2)
                for one in holders
                if slug in one
            )

        return [self.articles[slug] for slug in sorted(slugs, key=lambda s: (-score(s), self._places[s]))]
