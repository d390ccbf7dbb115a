from tests.retrieve.searching import search, titles
from tools.standin import Article

ARTICLE = """
<div class="hatnote">For the river, see Tace (river).</div>
<table class="infobox vcard"><tbody>
<tr><th colspan="2">Tace</th></tr>
<tr><td colspan="2" class="infobox-image">The harbour at dusk</td></tr>
<tr><th>Founded</th><td>1204<span style="display:none">(1204-01-01)</span></td></tr>
<tr><th>Twinned with</th><td><ul><li>Orrin</li><li>Venn</li></ul></td></tr>
<tr><th colspan="2">Population (2021)</th></tr>
<tr><th>&nbsp;•&nbsp;Total</th><td>4,100<sup class="reference">[1]</sup></td></tr>
<tr><th>Time zone</th><td>UTC+1</td></tr>
</tbody></table>
<p><b>Tace</b> is a town.<sup class="reference"><a href="#n2">[2]</a></sup></p>
<div class="mw-heading mw-heading2"><h2>Growth</h2><span class="mw-editsection">[edit]</span></div>
<table class="wikitable"><tr><th>Year</th><th>People</th></tr><tr><td>1901</td><td>900</td></tr></table>
<div class="mw-heading mw-heading2"><h2>Further reading</h2></div>
<div class="mw-heading mw-heading3"><h3>Books</h3></div><ul><li>Tace Was Never Built</li></ul>
<div class="navbox"><table><tr><th>Towns</th><td>Orrin</td></tr></table></div>
"""


def test_an_article_keeps_its_infobox_and_tables_and_loses_its_furniture(web):
    web.add(Article("town", "Tace", "Tace is a town.", ARTICLE))
    documents, _ = search(web, "Tace is a town.", sources=("wikipedia",))
    assert documents[0].text.split("\n") == [
        "Tace, Founded: 1204",
        "Tace, Twinned with: Orrin, Venn",
        "Population (2021), Total: 4,100",
        "Time zone: UTC+1",
        "Tace is a town.",
        "# Growth",
        "Year: 1901; People: 900",
    ]


def test_a_wiki_that_gives_only_extracts_is_read_too(web):
    web.wiki_can_parse = False
    documents, trace = search(web, sources=("wikipedia",))
    assert documents[0].text.endswith("# Size\nIts deck is 410 metres long.")
    assert trace.notices == ()


def test_the_article_that_the_claim_names_goes_first_and_spares_the_second_query(web):
    for number in range(4):
        web.add(Article(f"list{number}", f"List {number}", "The Orrin Bridge opened. " * 30))
    documents, _ = search(web, sources=("wikipedia",))
    assert titles(documents) == ["Orrin Bridge", "List 0", "List 1"]
    assert len(web.requests) == 4
