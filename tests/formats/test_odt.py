from tests.support.office import lines_of, open_document_bytes, style

STYLES = (
    style("out", "text", 'style:text-line-through-type="single"')
    + style("unseen", "text", 'text:display="none"')
    + style("up", "text", 'style:text-position="super 58%"')
    + style("gone", "paragraph", 'style:text-line-through-style="solid"')
    + '<style:style style:name="heir" style:family="paragraph" style:parent-style-name="gone"/>'
)


def odt_lines(body):
    return lines_of(open_document_bytes("text", body, STYLES), "a.odt")


def test_headings_lists_boxes_of_text_and_notes_come_in_order():
    assert odt_lines(
        """<text:h>Bridge</text:h><text:p>It took<text:s/>340<text:note>
        <text:note-citation>1</text:note-citation>
        <text:note-body><text:p>By hand.</text:p></text:note-body></text:note> carts<draw:frame>
        <draw:text-box>
        <text:p>A box.</text:p></draw:text-box><svg:desc>Alt</svg:desc></draw:frame> a day.</text:p>
        <text:list><text:list-item><text:p>It is 20 m<text:span text:style-name="up">2</text:span>.</text:p>
        </text:list-item></text:list>"""
    ) == ["# Bridge", "It took 340[1] carts a day.", "A box.", "It is 20 m².", "[1] By hand."]


def test_what_is_deleted_struck_hidden_or_a_comment_is_not_live():
    assert odt_lines(
        """<text:tracked-changes>
        <text:deletion><text:p>It fell.</text:p></text:deletion></text:tracked-changes>
        <text:p>It <text:span text:style-name="out">never </text:span>opened<text:change/>
        <text:span text:style-name="unseen">late</text:span>
        <office:annotation><text:p>Wrong!</text:p></office:annotation>in 1932.</text:p>
        <text:p text:style-name="heir">Pets are allowed.</text:p>
        <text:section text:display="none"><text:p>A draft.</text:p></text:section>"""
    ) == ["It opened in 1932."]


def test_boxes_keep_their_state():
    assert odt_lines(
        """<office:forms><form:form>
        <form:checkbox form:id="a" form:label="Drains" form:current-state="checked"/>
        <form:checkbox form:id="b" form:label="Floods"/></form:form></office:forms>
        <text:p><draw:control draw:control="a"/></text:p><text:p><draw:control draw:control="b"/></text:p>
        <text:p><field:fieldmark field:type="vnd.oasis.opendocument.field.FORMCHECKBOX">
        <field:param field:name="Checkbox_Checked" field:value="false"/></field:fieldmark>Damp</text:p>"""
    ) == ["☒ Drains", "☐ Floods", "☐ Damp"]


def test_a_table_keeps_its_merged_header_and_its_blank_cells():
    def row(*cells):
        each = (f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in cells)
        return f"<table:table-row>{''.join(each)}</table:table-row>"

    top = """<table:table-row><table:table-cell><text:p>Town</text:p></table:table-cell>
        <table:table-cell table:number-columns-spanned="2"><text:p>People</text:p></table:table-cell>
        <table:covered-table-cell/></table:table-row>"""
    header = f"<table:table-header-rows>{top}{row('', 2011, 2021)}</table:table-header-rows>"
    assert odt_lines(f"<table:table>{header}{row('Brack', '', 8)}</table:table>") == [
        "Town: Brack; People 2021: 8"
    ]
