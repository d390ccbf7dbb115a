"""`whosays models`: list, fetch, choose and remove the models."""

import argparse
from contextlib import closing
from pathlib import Path

from whosays.cli.common import Commands
from whosays.cli.terminal import printable, tell
from whosays.errors import BadInput
from whosays.models.catalogue import ARBITER, CATALOGUE, ENTAILMENT_ROLES, JUDGE, find_model
from whosays.models.shelf import Shelf
from whosays.models.status import format_size
from whosays.models.store import ModelStore
from whosays.settings import Settings, load_settings, save_setting
from whosays.trace import Trace


def register(commands: Commands) -> None:
    parser = commands.add_parser("models", help="list, fetch, choose and remove the models")
    parser.set_defaults(run=_list)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    actions.add_parser("list", help="show the models, and which are in use and ready")

    pull = actions.add_parser("pull", help="download and prepare models now")
    pull.add_argument("names", nargs="*", metavar="NAME", help="by default, those in use")
    pull.set_defaults(run=_pull)

    use = actions.add_parser("use", help="choose the ranker or the reasoner")
    use.add_argument("choice", metavar="NAME_OR_GGUF_PATH")
    use.set_defaults(run=_use)

    remove = actions.add_parser("remove", help="delete a model's files")
    remove.add_argument("name", metavar="NAME")
    remove.set_defaults(run=_remove)


def _in_use(settings: Settings) -> tuple[str, ...]:
    return settings.ranker, JUDGE.name, ARBITER.name, settings.reasoner


def _list(_: argparse.Namespace) -> int:
    settings = load_settings()
    in_use = _in_use(settings)
    rows = [("", "NAME", "ROLE", "STATE", "DOWNLOAD", "ON DISK", "FROM")]
    for name, model in CATALOGUE.items():
        shelf = Shelf(settings.models, model)
        used = shelf.bytes_used()
        state = "ready" if shelf.is_ready() else "unfinished" if used else "missing"
        sizes = format_size(model.download_bytes), format_size(used) if used else "-"
        rows.append(("*" if name in in_use else "", name, model.role, state, *sizes, model.repository))
    if settings.reasoner not in CATALOGUE:
        path = Path(settings.reasoner).expanduser()
        rows.append(
            ("*", path.name, "reasoner", "ready" if path.is_file() else "missing", "-", "-", str(path))
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(printable("  ".join(map(str.ljust, row, widths)).rstrip()))
    print(printable(f"* in use. Models are kept in {settings.models}"))
    return 0


def _pull(args: argparse.Namespace) -> int:
    from whosays.models.progress_bars import ProgressBars

    settings = load_settings()
    in_use = [name for name in _in_use(settings) if name in CATALOGUE]
    models = [find_model(name) for name in args.names or in_use]
    with closing(ModelStore(settings, ProgressBars(show_failures=False))) as store:
        for model in models:
            store.pull(model, Trace())
            print(f"{model.name} is ready.")
    return 0


def _use(args: argparse.Namespace) -> int:
    settings = load_settings()
    model = CATALOGUE.get(args.choice)
    if model and model.role in ENTAILMENT_ROLES:
        print(f"{model.name} is the only {model.role}, and always in use.")
        return 0
    role, value = (model.role, model.name) if model else ("reasoner", str(_gguf_file(args.choice)))
    save_setting(settings.home, role, value)
    print(printable(f"The {role} is now {value}. A running daemon takes it up at its next check."))
    if getattr(load_settings(), role) != value:
        tell(f"WHOSAYS_{role.upper()} is set, and overrides this choice until you unset it.")
    return 0


def _gguf_file(choice: str) -> Path:
    path = Path(choice).expanduser().absolute()
    if not path.is_file():
        raise BadInput(f"{choice!r} is neither a file nor one of: {', '.join(CATALOGUE)}.")
    with path.open("rb") as stream:
        if stream.read(4) != b"GGUF":
            raise BadInput(f"{path} is not a GGUF file. Give a model in llama.cpp's format.")
    return path


def _remove(args: argparse.Namespace) -> int:
    model = find_model(args.name)
    freed = Shelf(load_settings().models, model).remove()
    print(
        f"Removed {model.name}, freeing {format_size(freed)}." if freed else f"{model.name} is not on disk."
    )
    return 0
