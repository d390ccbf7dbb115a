"""What odt and ods files share: the package, and text under its styles."""

from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from whosays.errors import Unreadable
from whosays.formats.archive import local_name, open_archive, read_part, streamed
from whosays.formats.runs import Run, line_of
from whosays.formats.signs import in_font

CONTENT = "content.xml"
_MANIFEST = "META-INF/manifest.xml"
_STRIKING = ("text-line-through-style", "text-line-through-type")
_SPACES = ("s", "tab", "line-break")
# Comments, descriptions of pictures, and the numbers of list items.
_NOT_TEXT = ("annotation", "title", "desc", "binary-data", "number", "ruby-text")

Look = dict[str, str]


def open_package(data: bytes) -> ZipFile:
    archive = open_archive(data)
    if _MANIFEST in archive.NameToInfo and b"encryption-data" in read_part(archive, _MANIFEST):
        raise Unreadable("it is password-protected", "Save it without a password.")
    return archive


def attributes(element: Any) -> dict[str, str]:
    """By their names alone, since each has a namespace."""
    return {key.rpartition("}")[2]: value for key, value in element.items()}


class Styles:
    def __init__(self, archive: ZipFile) -> None:
        self._own: dict[tuple[str, str], Look] = {}
        self._looks: dict[tuple[str, str], Look] = {}
        if "styles.xml" in archive.NameToInfo:
            for group in streamed(archive, "styles.xml", "{*}styles"):
                self.add(group)

    def add(self, group: Any) -> None:
        for style in group.iterchildren("{*}style"):
            named = attributes(style)
            properties = {key: value for each in style for key, value in attributes(each).items()}
            # Either of two properties may say it alone.
            if lines := [properties[key] for key in _STRIKING if key in properties]:
                properties["struck"] = "" if "none" in lines else "true"
            self._own[named.get("family", ""), named["name"]] = named | properties

    def look(self, family: str, name: str) -> Look:
        """Return the style's properties, with those that it inherits."""
        if (family, name) not in self._looks:
            # Set first, in case a style is its own ancestor.
            self._looks[family, name] = own = self._own.get((family, name), {})
            self._looks[family, name] = self.look(family, own.get("parent-style-name", "")) | own
        return self._looks[family, name]


def is_live(look: Look) -> bool:
    return not look.get("struck") and look.get("display") != "none"


class TextReader:
    """A paragraph's live text. A format adds what else may stand in one by overriding `inset`."""

    def __init__(self, archive: ZipFile) -> None:
        self.styles = Styles(archive)

    def text(self, paragraph: Any, outer: Look) -> str:
        return line_of(self._runs(paragraph, "paragraph", outer))

    def _runs(self, element: Any, family: str, outer: Look) -> Iterator[Run]:
        look = outer | self.styles.look(family, attributes(element).get("style-name", ""))

        def run(text: str | None) -> Run:
            return in_font(text, look.get("font-name", "")) if text and is_live(look) else "", _is_raised(
                look
            )

        yield run(element.text)
        for child in element:
            if (inset := self.inset(child, look)) is None:
                yield from self._runs(child, "text", look)
            else:
                yield inset, False
            yield run(child.tail)

    def inset(self, element: Any, look: Look) -> str | None:
        """Return what stands for `element`, or None where that is its own text."""
        name = local_name(element)
        if name in _SPACES:
            return " "
        # A field for the document's title shares its name with a picture's.
        is_drawn = name != "title" or "svg" in element.tag
        return (
            "" if (name in _NOT_TEXT and is_drawn) or attributes(element).get("is-hidden") == "true" else None
        )


def _is_raised(look: Look) -> bool:
    """The position is "super", "sub" or a percentage of the line's height."""
    return look.get("text-position", "0").startswith(("super", *"123456789"))
