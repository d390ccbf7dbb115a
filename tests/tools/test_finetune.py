import json
from unittest.mock import Mock

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM, Trainer

from tests.support.tiny_llama2 import write_tiny_llama2
from tools.convert.tokeniser import load_tokeniser
from tools.train.reasoner import derive, finetune, preflight, training
from tools.train.reasoner.chats import CITED_EXAMPLES, chat_of, read_cited
from tools.train.reasoner.packing import LABEL_WEIGHT, encode, loss_of, pack
from tools.train.reasoner.write import EXAMPLES
from whosays.papers.triple_r import read_reply

EXAMPLE = {"claim": "It opened in 1923.", "paragraphs": ["It opened in 1932."], "label": "false"}
PAPER = chat_of(EXAMPLE | {"reason": "The bridge opened in 1932."})
CITED = chat_of(read_cited(CITED_EXAMPLES)[0])


@pytest.fixture(scope="module")
def llama2(tmp_path_factory):
    return write_tiny_llama2(tmp_path_factory.mktemp("llama2"))


@pytest.mark.parametrize("family", ["smollm2-135m", "llama2"])
def test_only_replies_are_scored_and_the_label_most(family, llama2):
    tokeniser = load_tokeniser(llama2 if family == "llama2" else training.base_model(family))
    packed = pack([encode(tokeniser, PAPER), encode(tokeniser, CITED)])
    replies = tokeniser.decode(packed["targets"]).split(tokeniser.eos_token)
    assert [reply.strip() for reply in replies] == [PAPER.reply, CITED.reply, ""]
    (label_at,) = (packed["weights"] == LABEL_WEIGHT).nonzero()
    assert tokeniser.decode(packed["targets"][label_at:]).lstrip().startswith("false")
    assert read_reply(PAPER.reply) == ("The bridge opened in 1932.", "false")


def test_packed_examples_have_the_loss_that_they_have_apart(llama2):
    tokeniser, model = load_tokeniser(llama2), AutoModelForCausalLM.from_pretrained(llama2)
    examples = [encode(tokeniser, chat_of(each)) for each in read_cited(CITED_EXAMPLES)[:3]]
    losses = []
    with torch.no_grad():
        for each in examples:
            logits = model(torch.tensor([each.prompt + each.reply])).logits[0, len(each.prompt) - 1 : -1]
            losses += torch.nn.functional.cross_entropy(
                logits, torch.tensor(each.reply), reduction="none"
            ).tolist()
        assert loss_of(model, pack(examples))[0].item() == pytest.approx(sum(losses) / len(losses), rel=1e-5)


def test_reasons_are_derived_from_paired_edits_and_figures():
    def row(claim, label, text):
        return {"claim": claim, "label": label, "documents": [{"title": "Roe", "text": text}]}

    pair = [
        row("Roe was born in Porto .", "supported", "Born in Porto , she wrote 14 novels ."),
        row("Roe was born in Lisbon .", "refuted", "Born in Porto , she wrote 14 novels ."),
    ]
    counted = pair[1] | {"claim": "Roe wrote more than 20 novels ."}
    assert [each["reason"] for each in (*derive.edit_reasons([pair]), *derive.figure_reasons([counted]))] == [
        "Roe was born in Porto, not Lisbon [1].",
        "Roe wrote 14 novels, not more than 20 [1].",
    ]


@pytest.mark.parametrize(
    ("listed", "outcome"),
    [
        ("Tesla V100-SXM2-16GB, 7.0, 16130", "ok   Card: Tesla V100"),
        ("Tesla V100-SXM2-16GB, 7.0, 4000", "FAIL Card: 4 GB, and 10 GB are needed"),
        ("Tesla K80, 3.7, 11400", "FAIL Card: Tesla K80 is too old"),
        ("", "FAIL Card: nvidia-smi lists no card"),
    ],
)
def test_the_preflight_reads_the_card_and_tries_the_arithmetic(
    listed, outcome, llama2, tmp_path, monkeypatch, capsys
):
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho '{listed}'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(torch.cuda, "_lazy_init", Mock(side_effect=RuntimeError("no kernel image")))
    with pytest.raises(SystemExit, match=r"arithmetic\. Nothing was trained"):
        preflight.main([str(tmp_path), "--preset", "llama2-v100", "--base", str(llama2), "--with-torch"])
    assert outcome in capsys.readouterr().out
    assert preflight.arithmetic("cpu").startswith("4 bits")


@pytest.fixture
def tune(llama2, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "STEPS_PER_CHECKPOINT", 2)

    def run(name, *options):
        folder = tmp_path / name
        (folder / EXAMPLES).parent.mkdir(parents=True, exist_ok=True)
        (folder / EXAMPLES).write_text(json.dumps([EXAMPLE | {"reason": "It opened in 1932."}]))
        finetune.main(
            [
                str(folder),
                "--base",
                str(llama2),
                "--cited-count",
                "2",
                "--batch",
                "1",
                "--epochs",
                "2",
                *options,
            ]
        )
        return load_file(folder / finetune.ADAPTER / "adapter_model.safetensors")

    return run


def test_a_killed_run_resumes_to_the_same_adapter(tune, tmp_path, monkeypatch):
    whole = tune("whole")
    step, steps = Trainer.training_step, []

    def counted(trainer, *arguments):
        steps.append(trainer.state.global_step)
        if steps == [0, 1, 2, 3]:
            raise KeyboardInterrupt
        return step(trainer, *arguments)

    monkeypatch.setattr(Trainer, "training_step", counted)
    with pytest.raises(KeyboardInterrupt):
        tune("killed")
    (tmp_path / "killed/finetune/checkpoints/checkpoint-4").mkdir()
    resumed = tune("killed")
    assert steps[4:] == [2, 3, 4, 5]
    torch.testing.assert_close(resumed, whole)

    with pytest.raises(SystemExit, match="begun with another epochs"):
        tune("killed", "--epochs", "3")


def test_the_v100_presets_other_values_train_a_llama_2(tune):
    adapter = tune("run", "--preset", "llama2-v100", "--device", "cpu", "--epochs", "1")
    updates = [weight for name, weight in adapter.items() if "lora_B" in name]
    assert updates
    assert all(weight.shape[1] == 8 and weight.abs().sum() > 0 for weight in updates)


def test_a_bad_cited_example_is_named(tmp_path):
    (tmp_path / "cited.jsonl").write_text('\n{"claim": "No sources."}\n')
    with pytest.raises(SystemExit, match="Line 2 of"):
        read_cited(tmp_path / "cited.jsonl")
