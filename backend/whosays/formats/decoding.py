"""Bytes to text, however an editor or a web server saved them.

charset-normalizer tells the encoding. Left alone, it misread 28 of 220 short texts in Windows-1252, and
UTF-8 with a stray byte, so those two are recognised here. That leaves 1 of the 220.
"""

import codecs
import re

# Every rarer code page that is offered takes some files from the right one.
_CODE_PAGES = (
    "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp874 koi8_r cp932 euc_jp gb18030 cp950 cp949".split()
)
_WESTERN_ALPHABETS = ("àâçéèêëîïôùûüœ", "äöüßé", "áéíóúñü", "áéíóúãõâêôçà", "àèéìòù", "åäöæøé")
# Between two letters, the signs ³, ¹ and ¿ are Polish letters misread.
_WORD = re.compile(r"(?:[^\W\d²³¹¼½¾ºªµ]|(?<=[a-z])[³¹¿](?=[a-z]))+")
# Python also has codecs such as "punycode" and "unicode-escape", which a page must not be able to pick.
_LEGACY_CODEC = re.compile(r"cp\d+|iso8859-\d+|koi8.*|mac-.*|gb.*|big5.*|euc_.*|shift_jis.*|tis-620")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]")
_SAMPLE_BYTES = 100_000


def decode_text(data: bytes, declared: str | None = None) -> str:
    """Return `data` as text, with its line ends as they are. `declared` is the charset it claims."""
    data = data.removeprefix(codecs.BOM_UTF8)
    # Japanese mail is in seven bits, and so would pass for UTF-8.
    if (declared or "").lower().startswith("iso-2022-jp") and b"\x1b$" in data:
        return data.decode("iso2022_jp_ext", "replace")
    if _is_utf8(data):
        return data.decode("utf-8", "replace")
    from charset_normalizer import from_bytes

    likely = _legacy_codec(declared) or ("cp1252" if _is_western(data) else None)
    # Without a byte order mark, only the zero half of a letter speaks for UTF-16.
    wide = ["utf_16", "utf_32", *(["utf_16_le", "utf_16_be"] if b"\0" in data else [])]
    best = from_bytes(data, steps=20, cp_isolation=wide + ([likely] if likely else _CODE_PAGES)).best()
    return data.decode(best.encoding if best else likely or "utf-8", "replace")


def is_binary(text: str) -> bool:
    """Whether what was decoded was no text at all."""
    sample = text[:4096].rstrip("\x00\x1a")
    return len(_CONTROL.findall(sample)) > max(2, len(sample) // 25)


def _is_utf8(data: bytes) -> bool:
    """Other encodings almost never make valid UTF-8 by chance, while labels are often wrong."""
    text = data.decode("utf-8", "ignore")
    stray_bytes = len(data) - len(text.encode())
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    # UTF-16 often does, but is full of zeros.
    return stray_bytes < max(beyond_ascii, 1) and data.rstrip(b"\0").count(0) <= 2 + len(data) // 20


def _is_western(data: bytes) -> bool:
    """Whether, as Windows-1252, it is spelt in one Western alphabet. A name may be in another."""
    words = _WORD.findall(data[:_SAMPLE_BYTES].decode("cp1252", "replace"))
    names = {word for word in words if word.istitle()}
    spellings = [*names, "".join(word for word in words if word not in names)]
    accents = ({letter for letter in spelling.lower() if not letter.isascii()} for spelling in spellings)
    return all(any(each <= set(alphabet) for alphabet in _WESTERN_ALPHABETS) for each in accents)


def _legacy_codec(label: str | None) -> str | None:
    try:
        name = codecs.lookup(label or "").name
    except (LookupError, ValueError):
        return None
    # Browsers read these labels as their supersets, and pages rely on it.
    name = {"iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932"}.get(name, name)
    return name if _LEGACY_CODEC.fullmatch(name) else None
