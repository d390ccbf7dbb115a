"""PDFs with text at given places, and the text that is read from them."""

import io

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate

from whosays.formats import read_bytes


def drawn(*pages):
    """Each page is a list of `(x, y, text[, size[, font]])`, or of functions of the canvas. y runs up."""
    output = io.BytesIO()
    canvas = Canvas(output)
    for page in pages:
        for item in page:
            if callable(item):
                item(canvas)
            else:
                x, y, text, size, font = (*item, *(11, "Helvetica")[len(item) - 3 :])
                canvas.setFont(font, size)
                canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def typeset(*flowables):
    output = io.BytesIO()
    SimpleDocTemplate(output).build(list(flowables))
    return output.getvalue()


def column(x, y, lines, size=11, leading=14):
    return [(x, y - leading * number, line, size) for number, line in enumerate(lines)]


def grid(xs, y, rows, leading=16):
    """Cells start at `xs`."""
    return [
        (x, y - leading * number, cell)
        for number, row in enumerate(rows)
        for x, cell in zip(xs, row, strict=True)
    ]


def pages_read(data):
    return read_bytes(data, "a.pdf").text.split("\f")


def lines_read(data):
    return read_bytes(data, "a.pdf").text.replace("\f", "\n").splitlines()
