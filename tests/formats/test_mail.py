import datetime as dt
from email.message import EmailMessage

import pytest

from tests.support.documents import pdf_bytes
from tests.support.office import lines_of, places_of, xlsx_bytes
from whosays.errors import BadInput
from whosays.formats import read_bytes
from whosays.schema import Place
from whosays.text.unread_pages import unread_pages_notice

SAID = "The café at Orlen station served 12,400 customers in March, which was more than in any month before."
EARLIER = "It served 15,000."


def mail(body, subject="Figures", **options):
    message = EmailMessage()
    message["Subject"] = subject
    message.set_content(body, **options)
    return message


def body_of(message):
    return lines_of(bytes(message), "a.eml")[1:]


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_a_body_reads_the_same_however_it_was_sent(cte, charset, subtype):
    assert body_of(mail(SAID, cte=cte, charset=charset, subtype=subtype)) == [SAID]


def test_a_charset_of_seven_bits_and_flowed_lines_are_decoded():
    assert body_of(mail("橋が開通した。", charset="iso-2022-jp")) == ["橋が開通した。"]
    flowed = mail("It ser \nved  \nAda.", params={"format": "flowed", "delsp": "yes"})
    assert body_of(flowed) == ["It served Ada."]


@pytest.mark.parametrize("name", ["a.eml", "misnamed.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_headers_are_decoded_however_the_file_was_saved(name, encoding):
    message = mail(SAID, "Café", cte="base64")
    message["From"], message["Date"] = "Zoë <z@a.test>", "Mon, 3 Apr 2023 09:00:00 +0200"
    document = read_bytes(bytes(message).decode().replace("\n", "\r\n").encode(encoding), name)
    assert document.text.split("\n") == ["# Café", "From: Zoë <z@a.test>", "Date: 3 April 2023", SAID]
    assert document.published == dt.date(2023, 4, 3)


@pytest.mark.parametrize(("padding", "end"), [("", "\r"), ("  ", "\r\n")])
def test_odd_line_ends_cut_no_figure(padding, end):
    lines = [f"Content-Transfer-Encoding: quoted-printable{padding}", "", f"It served 12,4={padding}", "00."]
    assert lines_of(end.join(lines).encode(), "a.eml") == ["It served 12,400."]


def test_of_two_versions_the_one_that_can_strike_text_out_is_read():
    message = mail("It never opened.")
    message.add_alternative("<p>It <s>never</s> opened.</p>", subtype="html")
    assert body_of(message) == ["It opened."]


def test_the_plain_version_stands_in_for_one_that_is_only_a_picture():
    message = mail(SAID)
    message.add_alternative('<p><img src="a.png"></p>', subtype="html")
    assert body_of(message) == [SAID]


@pytest.mark.parametrize(
    ("subtype", "body"),
    [
        ("plain", f"On 3 April 2023, Ada wrote:\n> {EARLIER}\n\n{SAID}"),
        ("plain", f"{SAID}\n\n-----Original Message-----\n{EARLIER}"),
        ("plain", f"{SAID}\n\nFrom: Ada\nSent: 3 April 2023\n\n{EARLIER}"),
        ("html", f'<blockquote type="cite">{EARLIER}</blockquote><p>{SAID}</p>'),
        ("html", f'<p>{SAID}</p><div class="gmail_quote"><blockquote>{EARLIER}</blockquote></div>'),
        ("html", f"<p>{SAID}</p><hr><div><b>From:</b> Ada<br><b>Sent:</b> 3 April</div><p>{EARLIER}</p>"),
    ],
    ids=range(6),
)
def test_what_a_reply_quotes_is_left_out_but_what_is_forwarded_stays(subtype, body):
    assert body_of(mail(body, "Re: Figures", subtype=subtype)) == [SAID]
    assert EARLIER in " ".join(body_of(mail(body, "Fwd: Figures", subtype=subtype)))


def test_a_message_that_answers_none_keeps_what_it_quotes():
    assert body_of(mail(f"From: Leeds\nDate: 3 April\n\n> {SAID}"))[-1] == SAID


def test_attached_documents_and_messages_are_read_under_their_names():
    message = mail("See these.")
    files = {
        "staff.xlsx": xlsx_bytes([["Branch", "Staff"], ["Selby", 42]]),
        "locked.pdf": pdf_bytes("It fell.", password="x"),
        "photo.png": b"\x89PNG",
    }
    for name, data in files.items():
        message.add_attachment(data, "application", "octet-stream", filename=name)
    message.add_attachment(mail(SAID, "Earlier"))
    places = places_of(bytes(message), "a.eml")
    assert list(places)[1:] == ["See these.", "# Earlier", SAID, "# staff.xlsx", "Branch: Selby; Staff: 42"]
    assert places["Branch: Selby; Staff: 42"] == Place(sheet="Sheet", cells="A2:B2", anchor="staff.xlsx")
    assert "(locked.pdf)" in unread_pages_notice(read_bytes(bytes(message), "a.eml"), "a.eml")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Content-Type: application/pkcs7-mime\n\nMIAGCSqG", "encrypted"),
        (b"Subject: A\n\n-----BEGIN PGP MESSAGE-----\nhQEMA", "encrypted"),
        (b"Subject: A\nContent-Type: multipart/mixed; boundary=a\n\nIt fell.", "damaged"),
    ],
    ids=range(3),
)
def test_a_message_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_bytes(data, "a.eml")
