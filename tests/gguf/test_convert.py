import json

import gguf
import numpy as np
import pytest
from safetensors.numpy import save_file

from whosays.errors import ModelError
from whosays.models.gguf.convert import write_gguf

WIDTH, HEAD = 32, 4
ROWS = np.arange(WIDTH, dtype=np.float32)[:, None].repeat(WIDTH, axis=1)


@pytest.fixture
def folder(tmp_path):
    """Just enough of a model to be written. That a real one comes out right is the parity gate's test."""
    folder = tmp_path / "model"
    folder.mkdir()
    files = {
        "config.json": {
            "model_type": "llama",
            "vocab_size": 5,
            "max_position_embeddings": 64,
            "hidden_size": WIDTH,
            "intermediate_size": WIDTH,
            "num_hidden_layers": 1,
            "num_attention_heads": WIDTH // HEAD,
            "rms_norm_eps": 1e-5,
            "bos_token_id": 0,
            "eos_token_id": 0,
        },
        "tokenizer.json": {
            "pre_tokenizer": {"pretokenizers": [{"type": "Digits"}, {"type": "ByteLevel"}]},
            "added_tokens": [{"id": 0, "content": "<|end|>", "special": True}],
            "model": {"vocab": {"a": 1, "b": 2, "ab": 3}, "merges": [["a", "b"]]},
        },
        "tokenizer_config.json": {"chat_template": "{{ messages }}"},
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    weights = {f"model.layers.0.self_attn.{name}_proj.weight": ROWS for name in "qv"}
    save_file(weights, folder / "model.safetensors")
    return folder


def test_writes_weights_vocabulary_and_template_and_nothing_else(folder, tmp_path, capfd):
    target = tmp_path / "out" / "model.gguf"
    write_gguf(folder, target, "F16")

    reader = gguf.GGUFReader(target)
    tensors = {tensor.name: tensor.data for tensor in reader.tensors}
    assert (tensors["blk.0.attn_v.weight"] == ROWS).all()
    assert tensors["blk.0.attn_q.weight"][:8, 0].tolist() == [0, 2, 1, 3, 4, 6, 5, 7]
    assert reader.fields["tokenizer.ggml.tokens"].contents() == ["<|end|>", "a", "b", "ab", "[PAD4]"]
    assert reader.fields["tokenizer.chat_template"].contents() == "{{ messages }}"
    assert list(target.parent.iterdir()) == [target]
    assert capfd.readouterr() == ("", "")


def test_quantises_over_what_a_killed_attempt_left(folder, tmp_path, capfd):
    target = tmp_path / "out" / "model.gguf"
    target.parent.mkdir()
    (target.parent / "model.gguf.f16.partial").write_text("half")
    write_gguf(folder, target, "Q8_0")
    assert {tensor.tensor_type.name for tensor in gguf.GGUFReader(target).tensors} == {"Q8_0"}
    assert list(target.parent.iterdir()) == [target]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("model.safetensors", lambda data: data[:-10], "truncated"),
        ("config.json", lambda data: data.replace(b"llama", b"qwen3"), "not a plain Llama"),
        ("tokenizer.json", lambda data: data.replace(b"Digits", b"Split"), "tokeniser"),
        ("tokenizer_config.json", lambda data: b"{}", "chat_template"),
    ],
)
def test_a_failure_is_explained_and_leaves_the_old_file(folder, tmp_path, name, damage, message):
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    target = tmp_path / "out" / "model.gguf"
    target.parent.mkdir()
    target.write_text("old")
    with pytest.raises(ModelError, match=message):
        write_gguf(folder, target, "Q4_0")
    assert [path.read_text() for path in target.parent.iterdir()] == ["old"]


def test_an_unknown_quantisation_is_refused(folder, tmp_path):
    with pytest.raises(ModelError, match="Q4_K_M"):
        write_gguf(folder, tmp_path / "model.gguf", "Q3")
