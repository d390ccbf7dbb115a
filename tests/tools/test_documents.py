import json

import pytest

from tools.bench import documents

TEXT = "The Holm ferry takes 45 minutes."


@pytest.fixture
def cases(tmp_path):
    (tmp_path / "ferry.txt").write_text(TEXT)
    (tmp_path / "ferry.html").write_text(f"<title>Ferries</title><article><p>{TEXT}</p></article>")
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4\n")
    rows = [
        {"id": "file", "file": "ferry.txt", "accept": ["supported"]},
        {"id": "found", "file": "ferry.html", "as_source": False, "accept": ["supported", "inconclusive"]},
        {"id": "refused", "file": "broken.pdf", "accept": ["error"]},
        {"id": "unread", "file": "broken.pdf", "as_source": False, "accept": ["supported"]},
        {"id": "wrong", "group": "other", "documents": [{"text": TEXT}], "accept": ["refuted"]},
    ]
    path = tmp_path / "ferries.tune.jsonl"
    path.write_text("\n".join(json.dumps({"claim": TEXT, "as_source": True} | row) for row in rows))
    return path


@pytest.mark.models
def test_reported_cases_give_only_totals_and_other_cases_their_misses(cases, tmp_path, monkeypatch, capsys):
    doc, blank = tmp_path / "doc.md", "<!-- documents --><!-- /documents -->"
    doc.write_text(blank)
    options = ["--doc", str(doc), "--cache", str(tmp_path / "cache.sqlite")]

    documents.main([*options, "--cases", str(cases), "--group", "other"])
    lines = capsys.readouterr().out.splitlines()
    assert (lines[0], lines[3:]) == (f"wrong: supported, not refuted: {TEXT}", ["| other | 1 | 0 | 1 |"])
    assert doc.read_text() == blank

    monkeypatch.setattr(documents, "REPORTED", [cases])
    documents.main(options)
    printed = capsys.readouterr().out
    assert printed.splitlines()[2:] == ["| ferries | 4 | 3 | 0 |", "| other | 1 | 0 | 1 |"]
    assert printed in doc.read_text()


def test_a_missing_file_does_not_pass_for_a_refused_one(cases):
    (cases.parent / "broken.pdf").unlink()
    with pytest.raises(SystemExit, match=r"broken\.pdf is missing"):
        documents.read_cases(cases)
