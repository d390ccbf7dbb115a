import io
import zipfile

import pytest

from whosays.formats import read_bytes

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
STYLES = (
    '<w:style w:styleId="Gone"><w:rPr><w:strike/></w:rPr></w:style>'
    '<w:style w:styleId="AlsoGone"><w:basedOn w:val="Gone"/></w:style>'
    '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>'
    '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
)
RAISED = '<w:vertAlign w:val="superscript"/>'


def lines(body, **parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, xml in {"document": f"<w:body>{body}</w:body>", "styles": STYLES, **parts}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACES}>{xml}</w:{name}>")
    return read_bytes(output.getvalue(), "a.docx").text.split("\n")


def run(text, look=""):
    inside = text if text.startswith("<") else f"<w:t>{text}</w:t>"
    return f"<w:r><w:rPr>{look}</w:rPr>{inside}</w:r>"


def paragraph(*pieces, look=""):
    inside = "".join(piece if piece.startswith("<") else run(piece) for piece in pieces)
    return f"<w:p><w:pPr>{look}</w:pPr>{inside}</w:p>"


def cell(text, look=""):
    return f"<w:tc><w:tcPr>{look}</w:tcPr>{paragraph(text)}</w:tc>"


def row(*cells, look=""):
    inside = "".join(each if each.startswith("<w:tc>") else cell(each) for each in cells)
    return f"<w:tr><w:trPr>{look}</w:trPr>{inside}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def symbol(code, font="Wingdings"):
    return run(f'<w:sym w:font="{font}" w:char="{code}"/>')


def field(data):
    begin = run(f'<w:fldChar w:fldCharType="begin"><w:ffData>{data}</w:ffData></w:fldChar>')
    return begin + run("<w:instrText>FORM</w:instrText>") + run('<w:fldChar w:fldCharType="end"/>')


def control(settings, shown):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{run(shown)}</w:sdtContent></w:sdt>"


@pytest.mark.parametrize(
    "dead",
    [
        run("not ", "<w:strike/>"),
        run("not ", '<w:dstrike w:val="true"/>'),
        run("not ", "<w:vanish/>"),
        run("not ", '<w:rStyle w:val="AlsoGone"/>'),
        f"<w:moveFrom>{run('not ')}</w:moveFrom>",
        f"<w:hyperlink><w:del>{run('not ')}</w:del></w:hyperlink>",
        control("<w:showingPlcHdr/>", "Click to enter text"),
        run('<w:commentReference w:id="1"/>'),
    ],
)
def test_only_live_text_is_read(dead):
    comments = f'<w:comment w:id="1">{paragraph("Cats are too.")}</w:comment>'
    body = paragraph("Dogs are ", dead, f"<w:ins>{run('allowed.')}</w:ins>")
    assert lines(body, comments=comments) == ["Dogs are allowed."]


def test_styles_strike_and_head_unless_overruled():
    unstruck = run("Cats may stay.", '<w:strike w:val="0"/>')
    once_struck = run("So may fish.", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>")
    body = paragraph("Pets", look='<w:pStyle w:val="berschrift1"/>')
    body += paragraph("Dogs may stay. ", unstruck, look='<w:pStyle w:val="AlsoGone"/>')
    body += paragraph(once_struck, look='<w:pStyle w:val="Loop"/>')
    assert lines(body) == ["# Pets", "Cats may stay.", "So may fish."]


def test_a_deleted_break_joins_its_paragraphs():
    body = paragraph("Dogs are ", look="<w:rPr><w:del/></w:rPr>") + paragraph("not allowed.")
    assert lines(body) == ["Dogs are not allowed."]


@pytest.mark.parametrize(
    ("box", "sign"),
    [
        (field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'), "☐"),
        (field('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'), "☒"),
        (field('<w:checkBox><w:default w:val="1"/></w:checkBox>'), "☒"),
        (control('<w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>', "○"), "☐"),
        (control('<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>', "R"), "☒"),
        (symbol("F0A8"), "☐"),
        (symbol("F0FE"), "☒"),
        (run("£", '<w:rFonts w:ascii="Wingdings 2"/>'), "☐"),
        ("□", "☐"),
        ("[ ] ", "☐"),
    ],
)
def test_a_box_keeps_its_state(box, sign):
    assert lines(paragraph(box, "It has flooded.")) == [f"{sign} It has flooded."]
    form = table(row(box, "It has flooded."), row("☐", "It has a well."))
    assert lines(form) == [f"{sign} It has flooded.", "☐ It has a well."]


def test_boxes_as_bullets_and_a_chosen_answer():
    numbering = "".join(
        f'<w:abstractNum w:abstractNumId="{sign}"><w:lvl w:ilvl="0"><w:lvlText w:val="{sign}"/></w:lvl>'
        f'</w:abstractNum><w:num w:numId="{sign}"><w:abstractNumId w:val="{sign}"/></w:num>'
        for sign in "☐☑"
    )
    body = "".join(paragraph("Gas", look=f'<w:numPr><w:numId w:val="{sign}"/></w:numPr>') for sign in "☐☑")
    choices = '<w:ddList><w:result w:val="1"/><w:listEntry w:val="oil"/><w:listEntry w:val="gas"/></w:ddList>'
    body += paragraph("Heated by ", field(choices))
    assert lines(body, numbering=numbering) == ["☐ Gas", "☒ Gas", "Heated by gas"]


def math(name, **parts):
    inside = "".join(f"<m:{part}><m:r><m:t>{text}</m:t></m:r></m:{part}>" for part, text in parts.items())
    return f"<m:{name}>{inside}</m:{name}>"


@pytest.mark.parametrize(
    ("equation", "typed"),
    [
        ("<m:r><m:t>n=480</m:t></m:r>", "n=480"),
        ("<m:r><m:t>2</m:t></m:r>" + math("f", num="1", den="3"), "2 1/3"),
        (math("f", num="a+b", den="2"), "(a+b)/2"),
        (math("sSup", e="10", sup="6"), "10^6"),
        (math("rad", deg="", e="2"), "√2"),
        (math("d", e="n=4"), "(n=4)"),
        (f"<w:del>{math('d', e='4')}</w:del><m:r><w:ins><m:t>5</m:t></w:ins></m:r>", "5"),
    ],
)
def test_equations_are_kept(equation, typed):
    assert lines(paragraph("It is ", f"<m:oMath>{equation}</m:oMath>", ".")) == [f"It is {typed}."]


def test_notes_are_marked_and_a_struck_clause_takes_its_note_along():
    def mark(kind, number, look=""):
        return run(f'<w:{kind}Reference w:id="{number}"/>', RAISED + look)

    def note(kind, number, text):
        return f'<w:{kind} w:id="{number}">{paragraph(text)}</w:{kind}>'

    body = paragraph("It had 340", mark("footnote", 7), " beds", mark("endnote", 7), ".")
    body += paragraph(mark("footnote", 8, "<w:strike/>"))
    footnotes = note("footnote", 7, "In May.") + note("footnote", 8, "Dogs may stay.")
    assert lines(body, footnotes=footnotes, endnotes=note("endnote", 7, "And cots.")) == [
        "It had 340[1] beds[3].",
        "[1] In May.",
        "[3] And cots.",
    ]


def test_a_superscript_split_over_runs_is_one_mark():
    assert lines(paragraph("It had 340", run("1", RAISED), run("2", RAISED), " beds.")) == [
        "It had 340[12] beds."
    ]


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{paragraph('Closed on Sundays.')}</w:txbxContent>"
    saved = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    body = paragraph("The shop ", run(f"{saved}</mc:AlternateContent>"), "is open.")
    assert lines(body) == ["The shop is open.", "Closed on Sundays."]


def test_a_table_keeps_its_caption_merges_and_ticks_but_no_deleted_row():
    header, below = "<w:tblHeader/>", "<w:vMerge/>"
    plans = table(
        row(
            cell("Help", '<w:vMerge w:val="restart"/>'), cell("Plan", '<w:gridSpan w:val="2"/>'), look=header
        ),
        row(cell("", below), "Free", "Team", look=header),
        row("Phone", symbol("F0FB"), symbol("F0FC")),
        row("Fax", "✔", "✔", look="<w:del/>"),
        row("Mail", symbol("F0FE"), symbol("F0FD")),
    )
    caption, *rows = lines(plans + paragraph("Table 1. Plans"))
    assert caption == "Table 1. Plans"
    assert rows == ["Help: Phone; Plan Free: ✗; Plan Team: ✓", "Help: Mail; Plan Free: ✓; Plan Team: ✗"]
