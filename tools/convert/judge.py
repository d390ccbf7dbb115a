"""Build the judge with an adapter other than the shipped one, to compare the two. Needs no torch."""

import threading
from dataclasses import replace
from pathlib import Path

from whosays.models.catalogue import JUDGE, OnnxRecipe
from whosays.models.encoders.runtimes import OnnxEntailment
from whosays.models.preparation import convert, fetch_source
from whosays.models.shelf import Shelf
from whosays.settings import Settings


def prepare_judge(settings: Settings, folder: Path, adapter: Path | None) -> OnnxEntailment:
    """Prepare the judge under `folder`, unless it is there, and load it. No adapter: the publisher's own."""
    assert isinstance(JUDGE.recipe, OnnxRecipe)
    shelf = Shelf(folder, replace(JUDGE, recipe=replace(JUDGE.recipe, adapter=adapter)))
    if not shelf.is_ready():
        convert(shelf.model, fetch_source(Shelf(settings.models, JUDGE)), shelf.ready, threading.Event())
    return OnnxEntailment(shelf.ready, settings.threads)
