"""The builds here have no GPU. They are made to offer one that does not work."""

from contextlib import closing

import onnxruntime
import pytest

from tests.support.tiny_llama import write_tiny_llama
from whosays.models.catalogue import CROSS_ENCODER
from whosays.models.encoders.runtimes import OnnxRelevance
from whosays.models.encoders.session import CPU
from whosays.models.gguf.client import GgufModel
from whosays.models.interfaces import Message
from whosays.trace import Trace

CRASHING_GPU = """
import os, llama_cpp
real = llama_cpp.Llama
llama_cpp.llama_supports_gpu_offload = lambda: True
llama_cpp.Llama = lambda *a, **k: os._exit(134) if k["n_gpu_layers"] else real(*a, **k)
"""


def test_an_encoder_falls_back_quietly(models, monkeypatch, capfd):
    real, tried = onnxruntime.InferenceSession, []

    def without_a_driver(path, options, providers, **more):
        tried.append(providers[0])
        if providers != [CPU]:
            raise RuntimeError("CUDA driver version is insufficient")
        return real(path, options, providers, **more)

    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CUDAExecutionProvider", CPU])
    monkeypatch.setattr(onnxruntime, "InferenceSession", without_a_driver)
    ranker = OnnxRelevance(models.pull(CROSS_ENCODER, Trace()), 1)
    assert (tried[0][0], ranker.provider) == ("CUDAExecutionProvider", CPU)
    assert ranker.score("Where is Oslo?", ["Oslo is in Norway."]) == pytest.approx([9], abs=3)
    assert capfd.readouterr().out == ""


def test_a_reasoner_that_crashes_on_the_gpu_runs_on_the_cpu(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(CRASHING_GPU)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(GgufModel(write_tiny_llama(tmp_path / "tiny.gguf"), threads=1)) as model:
        assert "".join(model.generate([Message("user", "Hello")], max_tokens=4, trace=Trace()))
        assert (model.gpu, model.gpu_failed) == ("", True)
