"""Step 3: fine-tune with QLoRA on both of the daemon's prompts. The loss covers the replies alone."""

import hashlib
import random
import shutil
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from matplotlib.figure import Figure
from peft import LoraConfig, get_peft_model
from peft.helpers import disable_input_dtype_casting
from transformers import AutoModelForCausalLM, BitsAndBytesConfig, Trainer, set_seed
from transformers.trainer_callback import ProgressCallback
from transformers.trainer_pt_utils import LengthGroupedSampler

from tools.convert.tokeniser import load_tokeniser
from tools.train.reasoner.chats import CITED_EXAMPLES, Chat, collate, encode, paper_chat, read_cited_chats
from tools.train.reasoner.presets import PRESETS, Preset
from tools.train.reasoner.steps import begin, read_json, step_parser, write_json
from tools.train.reasoner.training import (
    base_model,
    compute_type,
    remove_checkpoints,
    train,
    training_arguments,
)
from tools.train.reasoner.write import EXAMPLES

ADAPTER = Path("finetune/adapter")
LOSSES = Path("finetune/losses.json")
LOSS_PLOT = Path("finetune/loss.png")
_SMOOTHING_STEPS = 20


class _Trainer(Trainer):
    def _get_train_sampler(self, train_dataset: Any = None) -> LengthGroupedSampler:
        examples: Any = self.train_dataset
        lengths = [len(example.prompt) + len(example.reply) for example in examples]
        return LengthGroupedSampler(self.args.train_batch_size, lengths=lengths)


class _LossInTheBar(ProgressCallback):
    def on_log(self, args: Any, state: Any, control: Any, logs: Any = None, **_: Any) -> None:
        if self.training_bar is not None and "loss" in logs:
            self.training_bar.set_postfix(loss=logs["loss"], refresh=False)


def finetune(run: Path, chats: Sequence[Chat], preset: Preset, base: str, seed: int) -> None:
    set_seed(seed)
    arguments = training_arguments(
        run / ADAPTER.with_name("checkpoints"),
        preset.device,
        seed,
        num_train_epochs=preset.epochs,
        per_device_train_batch_size=preset.batch,
        learning_rate=preset.learning_rate,
        warmup_steps=preset.warmup_steps,
        gradient_checkpointing=preset.gradient_checkpointing,
        # The reentrant kind loses the gradients of a frozen base, and fails across several GPUs.
        gradient_checkpointing_kwargs={"use_reentrant": False},
        label_names=["labels"],
        logging_steps=1,
        logging_nan_inf_filter=False,
    )
    try:
        tokeniser, model = load_tokeniser(base), _four_bit_model(base, preset, arguments.device)
    except (OSError, ValueError) as error:
        raise SystemExit(
            f"Cannot load {preset.base}: {error}\nCheck --base, or run `hf auth login` if the model is gated."
        ) from None
    examples: Any = [encode(tokeniser, chat) for chat in chats]
    trainer = _Trainer(model, arguments, partial(collate, padding=tokeniser.eos_token_id), examples)
    trainer.remove_callback(ProgressCallback)
    trainer.add_callback(_LossInTheBar)
    # Autocast would only cast the adapter's inputs back again.
    with disable_input_dtype_casting(model):
        train(trainer)
    if trainer.is_world_process_zero():
        _save(run, model, [entry["loss"] for entry in trainer.state.log_history if "loss" in entry])
        remove_checkpoints(trainer)


def _four_bit_model(base: str, preset: Preset, device: torch.device) -> Any:
    dtype = compute_type(preset.device)
    nf4 = BitsAndBytesConfig(  # type: ignore[no-untyped-call]
        load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=dtype
    )
    # Under accelerate, each process holds the whole model on its own GPU.
    model = AutoModelForCausalLM.from_pretrained(
        base, quantization_config=nf4, dtype=dtype, device_map={"": device}, use_cache=False
    )
    lora = LoraConfig(
        r=preset.rank, lora_alpha=preset.alpha, target_modules="all-linear", task_type="CAUSAL_LM"
    )
    return get_peft_model(model, lora)


def _save(run: Path, model: Any, losses: Sequence[float]) -> None:
    write_json(run / LOSSES, losses)
    figure = Figure(figsize=(6, 3), layout="constrained")
    axes = figure.subplots()
    steps = range(1, len(losses) + 1)
    windows = [losses[max(0, step - _SMOOTHING_STEPS) : step] for step in steps]
    axes.plot(steps, losses, color="lightgrey", label="each step")
    axes.plot(steps, [sum(w) / len(w) for w in windows], label=f"mean of the last {_SMOOTHING_STEPS}")
    axes.set(xlabel="step", ylabel="loss per token of the reply", ylim=(0, None))
    axes.legend(frameon=False)
    figure.savefig(run / LOSS_PLOT, dpi=110)

    # The adapter's folder appears last and whole, and so says that the step is done.
    partial_folder = run / ADAPTER.with_suffix(".partial")
    shutil.rmtree(partial_folder, ignore_errors=True)
    model.save_pretrained(partial_folder)
    partial_folder.replace(run / ADAPTER)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = step_parser(__doc__)
    parser.add_argument("--preset", choices=PRESETS, default="cpu")
    parser.add_argument("--base", help="a reasoner's name, a model's folder, or a name on the hub")
    parser.add_argument("--learning-rate", type=float)
    for name in ("--epochs", "--batch", "--warmup-steps", "--rank", "--alpha"):
        parser.add_argument(name, type=int)
    parser.add_argument("--cited", type=Path, default=CITED_EXAMPLES, help="examples of the default's prompt")
    parser.add_argument("--cited-count", type=int, help="take this many of them, at random")
    args = parser.parse_args(arguments)

    given = {field.name: getattr(args, field.name, None) for field in fields(Preset)}
    changes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    preset = replace(PRESETS[args.preset], **changes)
    if preset.device == "cuda" and not torch.cuda.is_available():
        parser.error(f"preset {args.preset} needs a GPU, and torch finds none. Use --preset cpu")
    cited = read_cited_chats(args.cited)
    random.Random(args.seed).shuffle(cited)
    chats = [*map(paper_chat, read_json(args.run / EXAMPLES)), *cited[: args.cited_count]]
    if not chats:
        parser.error("there is no example to learn from. Collect more claims, or choose a better teacher")

    digest = hashlib.sha256(repr(chats).encode()).hexdigest()
    with PartialState(cpu=preset.device == "cpu").main_process_first():
        base = base_model(preset.base)
        begin(
            run_folder := args.run / ADAPTER.parent, asdict(preset) | {"seed": args.seed, "examples": digest}
        )
    if not (args.run / ADAPTER).exists():
        finetune(args.run, chats, preset, base, args.seed)
    print(f"The adapter, trained on {len(chats)} examples, and its loss plot are in {run_folder}.")


if __name__ == "__main__":
    main()
