import pytest

from tests.formats.test_html import CONSENT, STORY, article
from whosays.errors import BadInput, Walled
from whosays.formats import read_bytes
from whosays.formats.content import Content
from whosays.formats.registry import read_content

EVERY_WAY = pytest.mark.parametrize(
    "way", [(True, False), (True, True), (False, True)], ids=["file", "link", "result"]
)
TEASER = f"<h1>Did the bridge fall?</h1><p>{STORY[0]}</p>"
PASSWORD = "<form><label>Email <input></label><label>Password <input type=password></label></form>"


def read(html, way):
    whole, is_fetched = way
    return read_content(Content(html.encode(), "", "text/html", is_fetched=is_fetched), whole).text


@EVERY_WAY
@pytest.mark.parametrize(
    "wall",
    [
        "<h1>One moment</h1><p>Please verify that you are a human.</p>",
        "<title>Just a moment...</title><h1>tace.test</h1><p>Verifying you are human. This may take a few "
        "seconds.</p><p>tace.test needs to review the security of your connection before proceeding.</p>",
        "<h1>Access Denied</h1><p>You don't have permission to access this page on this server.</p>",
        "<h1>Tace News</h1><p>Our systems have detected unusual traffic from your computer network.</p>",
        "<p>Un instant, nous vérifions tout cela.</p><form id=challenge-form></form>",
        f"<title>Sign in | Tace Docs</title><p>Tace Docs keeps ten thousand teams in step.</p>{PASSWORD}",
        f"<h1>Tace Docs</h1>{PASSWORD}<p>Forgot your password?</p><footer>Tace is based in Orrin.</footer>",
        f"<h1>Tace</h1><p>Mit Tace bleiben zehntausend Teams im Takt.</p>{PASSWORD}",
        "<h1>Minutes</h1><p>You must be logged in to view this page.</p>",
        f"{TEASER}<p>Subscribe for £1 a week to read the full story.</p>",
        f"{TEASER}<p>To continue reading, please create a free account.</p>",
        f"{TEASER}<p>This article is available to premium subscribers only.</p>",
        f"{TEASER}<dialog open>You've read all of your free articles this month.</dialog>",
        f"{TEASER}<button>Unlock this article</button>",
        f"{TEASER}<div class=paywall-box>Jetzt abonnieren</div>",
        f"<h1>Before you go on</h1>{CONSENT}",
    ],
    ids=lambda wall: wall[-50:],
)
def test_a_wall_cannot_be_read(wall, way):
    with pytest.raises(Walled):
        read(wall, way)


@EVERY_WAY
@pytest.mark.parametrize(
    "beside",
    [
        "",
        "<p>Staff must log in to read the full report, and the site checks that they are human.</p>",
        "<p>Readers were told: “Please verify that you are a human. Subscribe to continue reading.”</p>",
        "<p>Log in to view your payslip. If it asks you to verify you are human, tick the box.</p>",
        "<p>Sign up to read more stories like this.</p>",
        "<p>Please enable JavaScript to view the map.</p>",
        "<p hidden>Subscribe to continue reading.</p>",
        f"<aside><h2>Log in</h2>{PASSWORD}</aside>",
        f"<div>{CONSENT}</div>",
    ],
    ids=lambda beside: beside[:40],
)
def test_a_short_honest_page_is_read(beside, way):
    page = f"<h1>The Orrin Bridge</h1><p>The bridge opened in 1932.</p>{beside}"
    assert "The bridge opened in 1932." in read(page, way)


@EVERY_WAY
def test_an_article_beside_a_wall_is_read(way):
    consent = (
        "<p>We use cookies, and we and our partners store data on your device to choose adverts.</p>" * 9
    )
    page = f"<main><div>{consent}</div></main><aside><h1>The bridge</h1><p>It opened in 1932.</p></aside>"
    assert "It opened in 1932." in read(page, way)
    assert STORY[-1] in read(article(after=f"<p>Subscribe to continue reading.</p>{PASSWORD}"), way)


def test_a_page_about_its_own_cookies_is_a_source():
    policy = "We use cookies to count your visits. We never sell your data to advertisers."
    page = f"<h1>Cookies</h1><p>{policy}</p>"
    assert policy in read_bytes(page.encode(), "a.html").text
    assert policy in read_bytes(f"{page}<p>{STORY[0]}</p><button>Accept all</button>".encode(), "a.html").text


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_wall_saved_as_text_cannot_be_read(name):
    for wall in ("Checking your browser before accessing tace.test.", f"{STORY[0]}\n\nSign in to continue."):
        with pytest.raises(BadInput, match=r"wall\. Open it in a browser"):
            read_bytes(wall.encode(), name)
    for text in (
        "Visitors sign in at the desk.",
        "Please sign in at the desk.",
        "Sign in to continue.",
        "Members only.",
    ):
        assert read_bytes(f"It opens at nine. {text}".encode(), name).text.endswith(text)
