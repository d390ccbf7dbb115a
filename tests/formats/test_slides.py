from tests.support.office import PRESENTATION, lines_of, links, places_of, pptx_bytes, shape


def test_slides_are_pages_in_the_order_of_the_show():
    data = pptx_bytes(
        shape("It opened.") + shape("Bridge", "title") + shape("1", "sldNum"),
        shape("It fell."),
        f"<grpSp><grpSp>{shape('It stands.')}</grpSp></grpSp>",
        hidden=[2],
    )
    pages = [(line, place.page) for line, place in places_of(data, "a.pptx").items()]
    assert pages == [("# Bridge", 1), ("It opened.", 1), ("# Slide 3", 3), ("It stands.", 3)]


def test_what_no_audience_sees_is_not_live():
    runs = "".join(
        f"<a:r><a:rPr {marks}/><a:t>{text}</a:t></a:r>"
        for text, marks in [
            ("It took ", ""),
            ("500", 'strike="sngStrike"'),
            ("340", ""),
            ("2", 'baseline="30000"'),
        ]
    )
    slide = shape(runs) + shape("Parked.", x=900) + shape("Unseen.", marks='hidden="1"')
    assert lines_of(pptx_bytes(slide), "a.pptx") == ["It took 340[2]"]


def test_a_table_keeps_its_merged_header_and_its_blank_cells():
    def cell(text):
        return f'<a:tc {text}="1"/>' if text.endswith("Merge") else f"<a:tc>{shape(text)}</a:tc>"

    rows = [["Town", "People", "hMerge"], ["vMerge", "2011", "2021"], ["Brack", "", "8"]]
    table = "".join(f"<a:tr>{''.join(map(cell, row))}</a:tr>" for row in rows)
    data = pptx_bytes(f"<graphicFrame><a:tbl>{table}</a:tbl></graphicFrame>")
    assert lines_of(data, "a.pptx") == ["Town: Brack; People 2021: 8"]


def test_a_charts_values_and_the_speakers_notes_are_read():
    chart = """<chartSpace><chart><title><t>Share</t></title><plotArea><barChart><ser><tx><v>2023</v></tx>
        <cat><pt idx="0"><v>North</v></pt><pt idx="1"><v>South</v></pt></cat>
        <val><numCache><pt idx="1"><v>0.125</v></pt></numCache></val></ser></barChart>
        <valAx><numFmt formatCode="0%"/></valAx></plotArea></chart></chartSpace>"""
    parts = {
        "ppt/slides/_rels/slide1.xml.rels": links(chart="../chart.xml", notesSlide="/ppt/notes.xml"),
        "ppt/chart.xml": chart,
        "ppt/notes.xml": f"<notes {PRESENTATION}>{shape('By hand.', 'body')}{shape('1', 'sldNum')}</notes>",
    }
    data = pptx_bytes('<graphicFrame><chart r:id="chart"/></graphicFrame>', **parts)
    assert lines_of(data, "a.pptx") == ["Share", "South; 2023: 12.5%", "[notes] By hand."]
