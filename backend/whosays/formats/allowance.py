"""A bound on what one file comes to. A few merged or repeated cells can stand for a vast grid."""

from zipfile import ZipFile

from whosays.errors import Unreadable
from whosays.formats.content import Content
from whosays.runtime.cancelling import raise_if_cancelled

_MAX_CELLS = 5_000_000
_MARKUP_BYTES_A_CELL = 50


class Allowance:
    def __init__(self, content: Content) -> None:
        self._content, self._cells, self._characters = content, 0, 0

    def spend(self, cells: int, characters: int = 0) -> None:
        raise_if_cancelled()
        self._cells += cells
        self._characters += characters
        self._content.refuse_longer(self._characters)
        if self._cells > _MAX_CELLS:
            raise Unreadable(
                f"its tables span more than {_MAX_CELLS:,} cells",
                "Save the part that matters as a file of its own.",
            )

    def spend_on_part(self, archive: ZipFile, name: str) -> None:
        """Thousands of shapes may point to one large chart."""
        self.spend(archive.getinfo(name).file_size // _MARKUP_BYTES_A_CELL)
