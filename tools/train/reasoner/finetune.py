"""Step 3: fine-tune with LoRA on both of the daemon's prompts. The loss covers the replies alone."""

import hashlib
import random
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from peft import LoraConfig, get_peft_model
from peft.helpers import disable_input_dtype_casting
from transformers import AutoModelForCausalLM, BitsAndBytesConfig, Trainer, set_seed
from transformers.trainer_callback import ProgressCallback

from tools.convert.tokeniser import load_tokeniser
from tools.train.reasoner.chats import CITED_EXAMPLES, Chat, chat_of, read_cited
from tools.train.reasoner.curves import draw, held_out_accuracy
from tools.train.reasoner.derive import DERIVED
from tools.train.reasoner.packing import batches, encode, loss_of, pack
from tools.train.reasoner.presets import Preset, add_preset_arguments, chosen_preset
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
ACCURACY = Path("finetune/accuracy.json")


class _Trainer(Trainer):
    answers: Sequence[tuple[str, bool]] = ()

    def compute_loss(self, model: Any, inputs: Any, *_: Any, **__: Any) -> Any:
        loss, self.answers = loss_of(model, inputs)
        return loss

    def log(self, logs: dict[str, Any], *arguments: Any) -> None:
        # In the log, they are kept with each checkpoint.
        kept: dict[str, Any] = {**logs, "answers": self.answers}
        super().log(kept, *arguments)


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
        per_device_train_batch_size=1,
        max_steps=preset.steps or -1,
        learning_rate=preset.learning_rate,
        warmup_steps=preset.warmup_steps,
        gradient_checkpointing=preset.gradient_checkpointing,
        # The reentrant kind loses the gradients of a frozen base, and fails across several GPUs.
        gradient_checkpointing_kwargs={"use_reentrant": False},
        logging_steps=1,
        logging_nan_inf_filter=False,
    )
    try:
        tokeniser, model = load_tokeniser(base), _adapted_model(base, preset, arguments.device)
    except (OSError, ValueError) as error:
        raise SystemExit(
            f"Cannot load {preset.base}: {error}\nCheck --base, or run `hf auth login` if the model is gated."
        ) from None
    rows: Any = batches([encode(tokeniser, chat) for chat in chats], preset.batch)
    trainer = _Trainer(model, arguments, lambda one: pack(*one), rows)
    trainer.remove_callback(ProgressCallback)
    trainer.add_callback(_LossInTheBar)
    # Autocast would only cast the adapter's inputs back again.
    with disable_input_dtype_casting(model):
        train(trainer)
    if trainer.is_world_process_zero():
        _save(run, model, trainer.state.log_history, preset.batch * arguments.world_size)
        remove_checkpoints(trainer)


def _adapted_model(base: str, preset: Preset, device: torch.device) -> Any:
    dtype = compute_type(preset.device)
    nf4 = BitsAndBytesConfig(  # type: ignore[no-untyped-call]
        load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=dtype
    )
    # Under accelerate, each process holds the whole model on its own GPU.
    model = AutoModelForCausalLM.from_pretrained(
        base,
        quantization_config=nf4 if preset.four_bits else None,
        dtype=dtype,
        device_map={"": device},
        use_cache=False,
    )
    layers = list(range(model.config.num_hidden_layers))[-preset.top_layers :]
    targets = rf".*\.layers\.({'|'.join(map(str, layers))})\..*_proj"
    lora = LoraConfig(r=preset.rank, lora_alpha=preset.alpha, target_modules=targets, task_type="CAUSAL_LM")
    return get_peft_model(model, lora)


def _save(run: Path, model: Any, history: Sequence[Mapping[str, Any]], batch: int) -> None:
    steps = [entry for entry in history if "loss" in entry]
    curves = held_out_accuracy([each for each in steps if each["epoch"] <= 1], batch)
    write_json(run / LOSSES, losses := [each["loss"] for each in steps])
    write_json(run / ACCURACY, curves)
    draw(losses, curves, run / LOSS_PLOT)

    # The adapter's folder appears last and whole, and so says that the step is done.
    partial_folder = run / ADAPTER.with_suffix(".partial")
    shutil.rmtree(partial_folder, ignore_errors=True)
    model.save_pretrained(partial_folder)
    partial_folder.replace(run / ADAPTER)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = step_parser(__doc__)
    add_preset_arguments(parser)
    parser.add_argument("--cited", type=Path, help="examples of the default's prompt, taken unchecked")
    parser.add_argument("--cited-count", type=int, help="take this many of them, at random")
    args = parser.parse_args(arguments)

    preset = chosen_preset(args)
    if preset.device == "cuda" and not torch.cuda.is_available():
        parser.error(f"preset {args.preset} needs a GPU, and torch finds none. Use --preset cpu")
    derived = read_json(args.run / DERIVED) if (args.run / DERIVED).exists() else []
    taught = read_json(args.run / EXAMPLES) if (args.run / EXAMPLES).exists() or not derived else []
    # The derived examples hold those of the written ones that passed the check.
    cited = read_cited(args.cited or CITED_EXAMPLES) if args.cited or not derived else []
    random.Random(args.seed).shuffle(cited)
    chats = [chat_of(each) for each in (*derived, *taught, *cited[: args.cited_count])]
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
    print(f"The adapter and its plot are in {run_folder}.")


if __name__ == "__main__":
    main()
