import json

from tools.bench import rating
from tools.bench.markdown import section

CLAIM = "The ferry takes an hour."
FINDINGS = {"true": "The timetable agrees.", "false": "Nobody could confirm it."}


def row(number, label, text):
    return {"id": str(number), "claim": CLAIM, "label": label, "rating": label, "documents": [{"text": text}]}


def test_the_paragraph_on_the_claim_is_ranked_first_and_only_four_are_kept():
    article = "\n\n".join(["It rained."] * 10 + ["The ferry is slow.", "It takes an hour."])
    kept = rating.ranked(row(0, "true", article) | {"label": "supported"})
    assert (kept["label"], len(kept["documents"])) == ("true", 4)
    assert kept["documents"][0]["text"] == "The ferry is slow. It takes an hour."


def test_evidence_that_helps_only_where_it_leaks_gains_nothing_on_the_other_rows(tmp_path):
    telling = [row(number, *pair) for number, pair in enumerate(list(FINDINGS.items()) * 5)]
    silent = [each | {"id": f"silent-{each['id']}", "documents": [], "leak": False} for each in telling]
    held_out = [each | {"leak": True} for each in telling] + silent
    for name, rows in {"liar.train": telling, "finfact.train": telling, "liar.dev": held_out}.items():
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    doc = tmp_path / "doc.md"
    doc.write_text("<!-- rating-evidence --><!-- /rating-evidence -->")

    rating.main(["--data", str(tmp_path), "--doc", str(doc)])

    lines = [line.split(" | ") for line in section(doc, "rating-evidence").splitlines()[2:]]
    assert [(n, accuracy[:5], gain.split()[0]) for _, _, n, accuracy, gain in lines] == [
        ("20", "50.0%", "|"),
        *[("20", "75.0%", "+25.0")] * 3,
        ("10", "50.0%", "|"),
        *[("10", "50.0%", "+0.0")] * 3,
    ]
