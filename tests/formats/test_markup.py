"""What a page shows by other means than plain words."""

import pytest

from tests.formats.test_html import BOTH_WAYS, STORY, article, read
from whosays.formats import read_bytes
from whosays.formats.blocks import Footnote, Heading, Paragraph, Table
from whosays.formats.markup import html_blocks
from whosays.schema import Place


def lines(html):
    return read(html, whole=True).text.split("\n")


@pytest.mark.parametrize(
    "struck",
    [
        "<s>not </s>",
        "<del>not </del>",
        "<span style='text-decoration: underline line-through red'>not </span>",
        "<span class='text-decoration-line-through'>not </span>",
        "<style>.c3{color:#000;text-decoration:line-through}</style><span class='c1 c3'>not </span>",
        "<style>.lease > em {text-decoration-line:line-through}</style><em>not </em>",
    ],
)
def test_struck_text_is_not_live(struck):
    assert lines(f"<p class=lease>Dogs are {struck}<ins>allowed</ins>.</p>") == ["Dogs are allowed."]


def test_a_struck_cell_keeps_its_column():
    rows = "<tr><th>Item<th>Was<th>Now<tr><td>Jam<td class=strike>£4<td>£3"
    assert lines(f"<table>{rows}</table>") == ["Item: Jam; Now: £3"]


@pytest.mark.parametrize(
    "form",
    [
        "<p><input type=checkbox {}> It has flooded.",
        "<label>It has flooded. <input type=radio {}></label>",
        "<input id=a type=checkbox class=sr-only {}><label for=a>It has flooded.</label>",
        "<li><input type=checkbox disabled {}><p>It has flooded.</p>",
        "<table><tr><td>It has flooded.<td><input type=checkbox {}></table>",
        "<div role=checkbox {} aria-checked=false>It has flooded.</div>",
    ],
)
def test_a_box_keeps_its_state(form):
    assert lines(form.format("")) == ["☐ It has flooded."]
    assert lines(form.format("checked aria-checked=true")) == ["☒ It has flooded."]


def test_a_filled_form_gives_its_answers():
    form = "<p>Sum: <input value='18,500&#1;'> in <select><option>pounds<option selected>dollars</select>"
    assert lines(f"{form}<input type=hidden value=7><input type=submit value=Go>") == [
        "Sum: 18,500 in dollars"
    ]


@pytest.mark.parametrize(
    ("markup", "typed"),
    [
        ("340<sup>2</sup> beds", "340[2] beds"),
        ("340² beds of 3 × 10⁸", "340[2] beds of 3 × 10^8"),
        ("340<sup>2,3</sup> beds", "340[2,3] beds"),
        ("340<span style='vertical-align: super'>2</span> beds", "340[2] beds"),
        ("340<a class=footnote-ref href=#fn2>2</a> beds", "340[2] beds"),
        ("340 m<sup>2</sup> on the 4<sup>th</sup>", "340 m² on the 4th"),
        ("3 × 10<sup>8</sup> of CO<sub>2</sub>", "3 × 10^8 of CO2"),
        ("$19<sup>99</sup>", "$19.99"),
        ("3<sup>1</sup>/<sub>2</sub>", "3 1/2"),
        ("<math><mi>n</mi> <mo>=</mo> <mn>480</mn></math>", "n=480"),
        ("<math><mfrac><mn>1</mn><msup><mn>10</mn><mn>3</mn></msup></mfrac></math>", "1/(10^3)"),
        (
            "<span class=katex><span><math><semantics><mn>48</mn><annotation>48</annotation></semantics>"
            "</math></span><span aria-hidden=true>48</span></span>",
            "48",
        ),
    ],
)
@BOTH_WAYS
def test_raised_marks_and_equations_do_not_fuse(markup, typed, whole):
    assert f"It came to {typed} in all." in read(article(f"<p>It came to {markup} in all.</p>"), whole).text


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        (
            "<svg></svg><span class=sr-only>Included</span>",
            "<svg></svg><span class=sr-only>Not included</span>",
        ),
        ("<svg><title>Yes</title></svg>", "<svg aria-label='Not available'></svg>"),
        ("<img src=a.png alt='Green tick'>", "<img src=b.png alt=No>"),
        ("<img src='/i/tick.svg'>", "<img src='/i/red-cross.png?v=2'>"),
        ("<i class='fa fa-check no-wrap'></i>", "<i class='fa-solid fa-circle-xmark'></i>"),
        ("<i class='bi bi-check-lg'></i>", "<i class='bi bi-x-lg'></i>"),
        ("<span class=material-icons>done</span>", "<span class=material-icons>close</span>"),
        ("<svg><use href='#icon-check'/></svg>", "<svg><use href='#icon-x'/></svg>"),
        ("<svg><path d='M5 13l4 4L19 7'/></svg>", "<svg><path d='M6 18L18 6M6 6l12 12'/></svg>"),
        (
            "<i class=icon-no hidden></i><i class=icon-yes></i>",
            "<i class=icon-yes hidden></i><i class=no></i>",
        ),
        ("✅", "&times;"),
        ("<font face=Wingdings>ü</font>", "<span style='font-family:Wingdings'>û</span>"),
    ],
)
def test_ticks_and_crosses_in_cells_are_kept(yes, no):
    rows = f"<tr><th>Help<th>Free<th>Team<tr><td>Phone<td>{no}<td>{yes}"
    assert lines(f"<table>{rows}</table>") == ["Help: Phone; Free: ✗; Team: ✓"]


def test_an_icon_says_no_more_than_it_does():
    cells = "<td><i class=fa-check title='From May'></i><td><i class=fa-x-twitter></i><td class=no-border>"
    rows = f"<tr><th>Help<th>A<th>B<th>C<th>D<tr><td>Phone{cells}<td>9<i class=fa-times></i>"
    assert lines(f"<table>{rows}</table>") == ["Help: Phone; A: From May; D: 9"]


def test_a_cross_denies_an_item():
    items = "<li><i class='fa fa-check'></i> Mail<li><i class='fa fa-times'></i> Phone"
    assert lines(f"<ul>{items}</ul>") == ["Mail", "Phone: ✗"]


def test_blocks_have_their_kinds_and_anchors():
    page = (
        "<h2 id=beds>Beds</h2><p id=count>It had 340<sup id=r1><a href=#n1>1</a></sup>.</p><p>All were new."
        "<section id=cost><p>Figures in thousands</p>"
        "<div role=table><div role=row><b role=columnheader>Year</b><b role=columnheader>Cost</b></div>"
        "<div role=row><i role=cell>2020</i><i role=cell>4</i></div></div></section>"
        "<ol><li id=n1><p>In May. <a href=#r1>↩</a></ol>"
    )
    assert html_blocks(page) == [
        Heading("Beds", Place(anchor="beds")),
        Paragraph("It had 340[1].", Place(anchor="count")),
        Paragraph("All were new.", Place(anchor="beds")),
        Table([["Year", "Cost"], ["2020", "4"]], 1, "Figures in thousands", Place(anchor="cost")),
        Footnote("1", "In May.", Place(anchor="n1")),
    ]


def test_a_search_result_keeps_its_anchors():
    document = read(article("<h2 id=deck>The deck</h2>"), whole=False)
    assert document.places == ((document.text.index("# The deck"), Place(anchor="deck")),)


@BOTH_WAYS
@pytest.mark.parametrize(
    "comments",
    [
        "<details class=CommentBox open><summary>Ada</summary>{}</details>",
        "<div class='c-comments__item'>{}</div>",
        "<section aria-label='Reader responses'>{}</section>",
        "<site-comment>{}</site-comment>",
        "<div><h2>3 thoughts on “The bridge”</h2></div><div>{}</div>",
        "<h3>What readers are saying</h3><blockquote>{}</blockquote>",
        "<section><h2>Comments</h2><article><h4>Ada</h4><time>2 May</time>{}</article></section>",
        "<h2>Comments</h2><ul><li>Ada: {}<li>Bo: No.</ul>",
        "<div class=discussion><span class=username>Ada</span>{}</div>",
        "<h2>Discussion</h2><div><b>otter77</b> 2 days ago{}</div>",
    ],
)
def test_readers_comments_are_not_the_pages_voice(comments, whole):
    page = f"<main><h1>The bridge</h1><p>{STORY[0]}</p>{comments.format('<p>It fell down.</p>')}</main>"
    assert read(page, whole).text == f"# The bridge\n{STORY[0]}"


@pytest.mark.parametrize(
    "own",
    [
        "<h2>Comments</h2>{}",
        "<h2>Discussion</h2><p>As posted on covid19 lists 10 years ago.</p>{}",
        "<div class='commentary'>{}</div>",
        "<div class='post has-comments'>{}</div>",
        "<h2>2 comments</h2><p>Nice.</p><h2>Correction</h2>{}",
    ],
)
def test_a_page_keeps_its_own_comments(own):
    assert "It fell down." in lines(
        f"<h1>The bridge</h1><p>{STORY[0]}</p>{own.format('<p>It fell down.</p>')}"
    )


@pytest.mark.parametrize(
    "section",
    [
        "<div class=article-body>{}</div>",
        "<div class=row><div class=post-content>{}</div></div>",
        "<article>{}</article>",
        "<section class=entry-content>{}</section>",
    ],
)
def test_sibling_sections_are_all_read_but_not_teasers(section):
    parts = ["".join(f"<p>{each}</p>" for each in STORY[start : start + 4]) for start in (0, 4)]
    parts += ["<h2>Today</h2><p>It is shut.</p>", "<h2><a href=/ferry>Ferry</a></h2><p>A ferry sank.</p>"]
    text = read(f"<h1>The bridge</h1>{''.join(map(section.format, parts))}", whole=False).text
    assert text.split("\n")[-10:] == [*STORY[:8], "# Today", "It is shut."]


@BOTH_WAYS
@pytest.mark.parametrize(
    ("markup", "line"),
    [
        ("<div class=note><p>Correction: it cost £9.</p></div>", "Correction: it cost £9."),
        ("<h2>Today</h2><p>It is shut.</p>", "It is shut."),
        ("<form><label><input type=checkbox checked>It has gas.</label></form>", "☒ It has gas."),
        ("<figure><table><tr><th>Year<th>Cost<tr><td>2020<td>4</table></figure>", "Year: 2020; Cost: 4"),
    ],
)
def test_what_follows_an_articles_body_is_read_with_it(markup, line, whole):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
    page = f"<article><h1>The bridge</h1><div class=article-body>{body}</div>{markup}</article>"
    assert read(page, whole).text.split("\n")[-1] == line


def test_markdown_keeps_boxes_notes_and_typed_tables():
    text = "- [x] Gas\n- [ ] Oil\n\nIt had 340[^beds] beds.\n\n"
    text += "Town\tPeople\nTace\t4,100\nOrrin\t90\n\n[^beds]: New."
    assert read_bytes(text.encode(), "a.md").text.split("\n") == [
        "☒ Gas",
        "☐ Oil",
        "It had 340[1] beds.",
        "Town: Tace; People: 4,100",
        "Town: Orrin; People: 90",
        "[1] New.",
    ]


@pytest.mark.parametrize(
    "table",
    [
        "| Town | 1990 | 2020 |\n|---|---|--:|\n| Tace | 41 | 50 |\n| Old Orrin | | 9 |",
        "+---+\n| Town | 1990 | 2020 |\n+===+\n| Tace | 41 | 50 |\n+---+\n| Old Orrin | | 9 |\n+---+",
        "Town\t1990\t2020\r\nTace\t41\t50\r\nOld Orrin\t\t9",
        "Town        1990   2020\n----------  ----   ----\nTace          41     50\nOld Orrin             9",
    ],
)
def test_a_table_in_plain_text_pairs_cells_with_headers(table):
    assert read_bytes(f"People\n{table}\nThat is all.".encode(), "a.txt").text.split("\n") == [
        "People",
        "Town: Tace; 1990: 41; 2020: 50",
        "Town: Old Orrin; 2020: 9",
        "That is all.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1.\tRent is due monthly.\n2.\tDogs may stay.",
        "It opened.  It shut.\nIt burned.  It fell.\nIt rusted.  It sank.",
        "Home | News | Sport\nHelp | Jobs | Terms",
        "Town   1990   2020\nTace  41  50\nOld Orrin on Tace  7  9",
    ],
)
def test_what_only_resembles_a_table_is_left_as_lines(text):
    expected = [" ".join(line.split()) for line in text.split("\n")]
    assert read_bytes(text.encode(), "a.txt").text.split("\n") == expected
