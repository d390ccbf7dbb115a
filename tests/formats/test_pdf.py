import io
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pypdf
import pytest
from PIL import Image
from pypdf.annotations import Highlight
from pypdf.generic import ArrayObject, FloatObject, NameObject
from reportlab.lib.enums import TA_JUSTIFY
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Paragraph, Table

from tests.support.pdfs import column, drawn, grid, lines_read, pages_read, typeset
from whosays.errors import BadInput
from whosays.formats import read_bytes
from whosays.text.sentences import sentences

LIBRARY = (
    "After two years of building work, the new library in Penmarrow cost 4 million pounds, "
    "and it opens to readers at the start of May."
)
POOL = (
    "The swimming pool on Quay Road was rebuilt last winter at a price of 9 million pounds, "
    "which the county paid out of its own reserves."
)
FERRY = "Both ferries ran all year, although the older one lost a month to repairs in the yard at Holm."
OPENING = ["The committee met in the spring.", "The inquiry has shown that it is simply not true that"]
CLOSING = ["the pilot was asleep on duty.", "He kept his licence."]
CUT = [
    "The committee met in the spring.\n"
    "The inquiry has shown that it is simply not true that the pilot was asleep on duty.",
    "He kept his licence.",
]


def said(data):
    return sentences("\n".join(lines_read(data)))


def set_in(markup):
    return lines_read(typeset(Paragraph(markup, ParagraphStyle("body"))))


def wrapped(x, y, text, width=36, **style):
    return column(x, y, textwrap.wrap(text, width), **style)


@pytest.mark.parametrize("row_by_row", [False, True])
@pytest.mark.parametrize("drop", [0, 6])
@pytest.mark.parametrize(("xs", "width"), [((50, 320), 42), ((40, 215, 390), 28)])
def test_columns_are_read_in_turn_between_a_title_and_a_closing_line(xs, width, drop, row_by_row):
    title = "What the county built and mended in the past two years"
    closing = "All of these figures were checked by the county's auditor, who found no fault in any of them."
    texts = [LIBRARY, POOL, FERRY][: len(xs)]
    body = [line for n, x in enumerate(xs) for line in wrapped(x, 750 - n * drop, texts[n], width)]
    body.sort(key=lambda line: -line[1] * row_by_row)
    assert lines_read(drawn([(50, 780, title, 18), *body, (40, 650, closing)])) == [
        f"# {title}",
        *texts,
        closing,
    ]


def test_a_wall_that_was_printed_is_refused():
    wall = ["Checking your browser before accessing the site.", "Please verify you are human to continue."]
    with pytest.raises(BadInput, match="Cannot read wall"):
        read_bytes(drawn(column(72, 700, wall)), "wall.pdf")


def test_a_sentence_runs_into_the_next_column_and_not_into_the_next_section():
    first, second = textwrap.wrap(f"{LIBRARY} {POOL}", 40), textwrap.wrap(f"{FERRY} {POOL}", 40)
    page = [*column(50, 750, first[:3]), *column(320, 750, first[3:]), (50, 670, "Ferries", 14)]
    page += [*column(50, 645, second[:3]), *column(320, 645, second[3:])]
    assert said(drawn(page)) == [LIBRARY, POOL, "# Ferries", FERRY, POOL]


def test_a_sidebar_or_a_table_beside_the_text_stays_out_of_it():
    text = wrapped(50, 750, f"{LIBRARY} {POOL}", 50)
    facts = ["Key facts", "Opened in 1932", "Length of 410 m", "Two lanes"]
    assert lines_read(drawn(text + column(400, 750, facts))) == [f"{LIBRARY} {POOL}", *facts]
    table = grid([380, 450, 510], 750, [["Route", "2022", "2023"], ["Holm", "4", "5"], ["Tace", "", "9"]], 14)
    assert lines_read(drawn(text + table)) == [
        f"{LIBRARY} {POOL}",
        "Route: Holm; 2022: 4; 2023: 5",
        "Route: Tace; 2023: 9",
    ]


def test_wide_spaces_that_happen_to_meet_are_not_columns():
    page = [
        (60, 750, "Blocks can be found again after damage."),
        (275, 750, "Each has a checksum, so bad ones are"),
    ]
    page += [(60, 736, "told from good ones with near certainty."), (271, 736, "This is slow.")]
    assert (
        said(drawn(page))[1]
        == "Each has a checksum, so bad ones are told from good ones with near certainty."
    )


@pytest.mark.parametrize(
    "furniture",
    [
        lambda n: [(72, 810, "Harbour Inquiry. Final Report.", 8), (280, 40, f"Page {n} of 2", 8)],
        lambda n: [(72, 810, "Harbour Inquiry"), (500, 810, str(n + 46))],
        lambda n: [(72, 815, "Harbour Inquiry"), (72, 802, "Final report"), (290, 40, f"- {n + 10} -")],
        lambda n: [
            (72 + 300 * (n % 2), 40, ["{} | Harbour Inquiry", "Harbour Inquiry | {}"][n % 2].format(n + 7))
        ],
        lambda n: [(72, 810, ["Venn and Hale", "Harbour Inquiry"][n % 2], 9), (500, 810, str(n), 9)],
    ],
)
def test_running_headers_and_footers_are_left_out_and_cut_no_sentence(furniture):
    data = drawn(furniture(1) + column(72, 90, OPENING), furniture(2) + column(72, 760, CLOSING))
    assert pages_read(data) == CUT


@pytest.mark.parametrize("size", [8, 11])
def test_a_header_or_footer_that_stands_only_once_is_kept_apart(size):
    first, second = [(72, 40, "Printed in Holm", size)], [(72, 810, "Harbour Inquiry", size)]
    found = lines_read(drawn(column(72, 90, OPENING) + first, second + column(72, 760, CLOSING)))
    assert set(found) == {"Printed in Holm", "Harbour Inquiry", *CUT[0].split("\n"), CUT[1]}


@pytest.mark.parametrize("rest", ["48 million pounds.", "Holm's record."])
def test_a_sentence_goes_on_over_the_page_in_a_figure_or_a_name(rest):
    first = column(72, 100, ["The firm did well.", "Last year its revenue passed"])
    assert lines_read(drawn([(72, 700, FERRY), *first], [(72, 760, rest)]))[-1].endswith(f"passed {rest}")


def test_figures_in_the_margins_are_kept():
    def page(title, total, figure):
        return [(72, 800, title, 18), (72, 760, FERRY), (72, 70, f"Total due: {total}"), (72, 40, figure)]

    found = lines_read(drawn(page("2021", "$500", "340"), page("2022", "$500", "712")))
    assert {"# 2021", "# 2022", "Total due: $500", "340", "712"} <= set(found)


def test_a_sentence_runs_past_the_footnotes_and_later_pages_keep_their_numbers():
    first = [(72, 120, "It had 340"), (122.5, 124, "1", 7), (130, 120, "staff."), *column(72, 100, OPENING)]
    first += column(72, 56, ["1 Counted in", "the spring"], size=8, leading=10)
    assert pages_read(drawn(first, column(72, 760, CLOSING), [], [(72, 760, FERRY)])) == [
        f"It had 340[1] staff.\n{CUT[0]}\n[1] Counted in the spring",
        CUT[1],
        "",
        FERRY,
    ]


@pytest.mark.parametrize(("x", "first", "step"), [(30, 46, 1), (550, 1, 1), (30, 5, 5)])
def test_line_numbers_are_left_out(x, first, step):
    lines = wrapped(72, 750, f"{LIBRARY} {POOL} {FERRY}", 45, leading=22)
    numbers = [(x, y, str(first + n), 9) for n, (_, y, *_) in enumerate(lines) if n % step == 0]
    assert said(drawn(lines + numbers)) == [LIBRARY, POOL, FERRY]


def test_line_numbers_typed_in_the_lines_are_left_out():
    lines = [f"{number}  {line}" for number, line in enumerate(textwrap.wrap(f"{LIBRARY} {POOL}", 60), 11)]
    assert said(drawn(column(50, 750, lines))) == [LIBRARY, POOL]


@pytest.mark.parametrize("width", [110, 200, 440])
def test_justified_text_is_not_taken_for_columns_or_cells(width):
    text = Paragraph(f"{LIBRARY} {POOL} {FERRY}", ParagraphStyle("body", alignment=TA_JUSTIFY))
    assert said(typeset(Table([[text]], [width]))) == [LIBRARY, POOL, FERRY]


def test_a_word_is_mended_across_lines_and_a_compound_keeps_its_hyphen():
    lines = [
        "The cross-party group asked for a new en-",
        "gine and for a second cross-",
        "party vote in May.",
    ]
    assert lines_read(drawn(column(72, 750, lines))) == [
        "The cross-party group asked for a new engine and for a second cross-party vote in May."
    ]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("It treated 340<super>2</super> patients.", "It treated 340[2] patients."),
        ("It rose by 12%.<super>3,4</super> Then it fell.", "It rose by 12%.[3,4] Then it fell."),
        ("It has 80 m<super>2</super> on the 1<super>st</super> floor.", "It has 80 m² on the 1st floor."),
        ("It has 3 x 10<super>6</super> cells of CO<sub>2</sub>.", "It has 3 x 10^6 cells of CO2."),
        ("It treated 340² patients in 80 m².", "It treated 340[2] patients in 80 m²."),
        ("Rent is <strike>$900 a week</strike> $950 <u>a month</u>.", "Rent is $950 a month."),
        ("<b>Tace</b>'s toll was <b>3</b>p.", "Tace's toll was 3p."),
    ],
)
def test_raised_and_struck_text_keeps_its_meaning(markup, text):
    assert set_in(markup) == [text]


def test_text_that_a_reviewer_struck_out_is_left_out():
    writer = pypdf.PdfWriter(
        clone_from=io.BytesIO(drawn(column(72, 750, ["Pets are allowed.", "Rent is due."])))
    )
    corners = ArrayObject(map(FloatObject, [72, 759, 156, 759, 72, 747, 156, 747]))
    note = Highlight(rect=(72, 747, 156, 759), quad_points=corners)
    note[NameObject("/Subtype")] = NameObject("/StrikeOut")
    writer.add_annotation(0, note)
    writer.write(output := io.BytesIO())
    assert lines_read(output.getvalue()) == ["Rent is due."]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_page_is_read_without_its_watermark(angle):
    def turn(canvas):
        canvas.translate(300, 420)
        canvas.rotate(angle)

    page = [turn, *wrapped(-250, 100, LIBRARY), *wrapped(20, 100, POOL), lambda canvas: canvas.rotate(45)]
    assert lines_read(drawn([*page, (0, 0, "DRAFT", 60)])) == [LIBRARY, POOL]


def test_a_form_gives_its_values_and_boxes_beside_their_labels():
    def fill(canvas):
        form = canvas.acroForm
        form.textfield("$18,500", name="f1", x=270, y=745, width=150, height=16)
        form.textfield("Holm", name="f2", x=60, y=698, width=150, height=16)
        form.textfield("Tace", name="f3", x=300, y=698, width=150, height=16)
        form.textfield("", name="f4", x=270, y=665, width=150, height=16)
        form.choice("b", options=[("Rowing", "a"), ("Sailing", "b")], name="f5", x=270, y=635, height=16)
        form.checkbox(checked=True, name="f6", x=60, y=607, size=12)
        form.checkbox(checked=False, name="f7", x=60, y=587, size=12)
        form.textfield("950", name="f8", x=135, y=545, width=40, height=16)
        form.textfield("Ada Venn", name="f9", tooltip="Signed by", x=60, y=480, height=16)

    labels = [(60, 750, "Amount requested"), (60, 720, "Home port"), (300, 720, "Destination")]
    labels += [
        (60, 670, "Phone:"),
        (60, 640, "Sport: ______________"),
        (80, 610, "Insured"),
        (80, 590, "Audited"),
    ]
    labels += [(60, 550, "I agree to pay"), (180, 550, "euros a month.")]
    assert lines_read(drawn([*labels, fill])) == [
        "Amount requested: $18,500",
        "Home port: Holm; Destination: Tace",
        "Phone:",
        "Sport: Sailing",
        "☒ Insured",
        "☐ Audited",
        "I agree to pay 950 euros a month.",
        "Signed by: Ada Venn",
    ]


def test_fields_are_read_in_a_merged_file_that_lost_its_form():
    def fill(canvas):
        canvas.acroForm.textfield("$18,500", x=270, y=745, height=16)
        canvas.acroForm.checkbox(checked=False, x=60, y=717, size=12)

    writer = pypdf.PdfWriter()
    writer.add_page(
        pypdf.PdfReader(io.BytesIO(drawn([(60, 750, "Amount:"), (80, 720, "Audited"), fill]))).pages[0]
    )
    writer.write(output := io.BytesIO())
    assert lines_read(output.getvalue()) == ["Amount: $18,500", "☐ Audited"]


def test_a_printed_form_keeps_the_state_of_its_boxes():
    def draw(canvas):
        for y in (749, 729, 709):
            canvas.rect(60, y, 10, 10)
        canvas.lines([(60, 749, 70, 759), (60, 759, 70, 749)])
        canvas.rect(60, 689, 10, 10, fill=1)

    page = [
        draw,
        (61.5, 710, "X", 10),
        *column(76, 750, ["Insured", "Audited", "Licensed", "A key"], leading=20),
    ]
    assert lines_read(drawn(page)) == ["☒ Insured", "☐ Audited", "☒ Licensed", "A key"]


def test_a_page_that_is_mostly_a_picture_is_named_unless_its_text_was_recognised():
    def picture(height):
        return lambda canvas: canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 0, 0, 595, height)

    def recognised(canvas):
        text = canvas.beginText(72, 700)
        text.setTextRenderMode(3)
        text.textLine(FERRY)
        canvas.drawText(text)

    text, stamp = (
        wrapped(72, 780, f"{LIBRARY} {POOL} " * 3, 80),
        (30, 825, "Signed copy, certified on 3 May.", 7),
    )
    document = read_bytes(
        drawn(text, [picture(842), stamp], [picture(842), recognised], [picture(300), *text]), "a.pdf"
    )
    assert document.unread_pages == (2,)
    assert FERRY in document.text


def test_files_can_be_read_on_many_threads_at_once():
    data = drawn(*[wrapped(72, 700, LIBRARY)] * 5)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(pages_read, [data] * 24)) == [[LIBRARY] * 5] * 24
