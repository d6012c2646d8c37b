"""Fine-tune a chat model on data from `chaffer-cli export-tuning`, with TRL and LoRA.

OUTPUT gets the merged checkpoint, from which another round can start, and model.gguf for
`./dev model --file` or llama-server.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from model import MODEL_REPOSITORY, MODEL_REVISION

FILE_STEMS = {"sft": "sft", "dpo": "pairs"}
LEARNING_RATES = {"sft": 1e-3, "dpo": 5e-5}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev finetune", description=__doc__)
    add = parser.add_argument
    add("method", choices=FILE_STEMS, help="learn the examples (sft) or the pairs (dpo)")
    add("data", type=Path, help="the exported folder")
    add("output", type=Path, help="a new folder")
    add("--base", default=MODEL_REPOSITORY, help="a Hugging Face model, or an earlier OUTPUT")
    add("--epochs", type=float, default=1, help="passes over the data (default: 1)")
    add("--steps", type=int, default=-1, help="stop after so many updates instead")
    add("--batch", type=int, default=4, help="examples per update (default: 4)")
    add("--rank", type=int, default=16, help="of the LoRA matrices (default: 16)")
    add("--learning-rate", type=float, help="default: 1e-3 for sft, 5e-5 for dpo")
    add("--bf16", action="store_true", help="compute in bfloat16, where the processor has it")
    add("--seed", type=int, default=1)
    return parser.parse_args()


def data_files(arguments: argparse.Namespace) -> dict[str, str]:
    """The splits that are not empty."""
    stem = FILE_STEMS[arguments.method]
    paths = {split: arguments.data / f"{stem}-{split}.jsonl" for split in ("train", "test")}
    files = {split: str(p) for split, p in paths.items() if p.is_file() and p.stat().st_size}
    if "train" not in files:
        sys.exit(f"Error: {paths['train']} is missing or empty.")
    return files


def train(arguments: argparse.Namespace, files: dict[str, str], scratch: str) -> Any:  # noqa: ANN401
    """Return TRL's trainer, once it has finished."""
    # Imported late, so that a mistake in the arguments does not wait for torch.
    import datasets
    import peft
    import transformers
    import trl

    transformers.set_seed(arguments.seed)
    source = {"revision": MODEL_REVISION} if arguments.base == MODEL_REPOSITORY else {}
    data = datasets.load_dataset("json", data_files=files, cache_dir=scratch)
    is_sft = arguments.method == "sft"
    # With a prompt and a completion, TRL takes the loss on the completion alone.
    settings = (trl.SFTConfig if is_sft else trl.DPOConfig)(
        output_dir=scratch,
        num_train_epochs=arguments.epochs,
        max_steps=arguments.steps,
        per_device_train_batch_size=1,
        per_device_eval_batch_size=1,
        gradient_accumulation_steps=arguments.batch,
        learning_rate=arguments.learning_rate or LEARNING_RATES[arguments.method],
        max_length=None,  # Cutting an example short would cut off its reply.
        gradient_checkpointing=False,
        bf16=arguments.bf16,
        use_cpu=not transformers.utils.is_torch_cuda_available(),
        seed=arguments.seed,
        save_strategy="no",
        report_to="none",
    )
    trainer = (trl.SFTTrainer if is_sft else trl.DPOTrainer)(
        model=transformers.AutoModelForCausalLM.from_pretrained(
            arguments.base, dtype="float32", **source
        ),
        processing_class=transformers.AutoTokenizer.from_pretrained(arguments.base, **source),
        args=settings,
        train_dataset=data["train"],
        eval_dataset=data.get("test"),
        peft_config=peft.LoraConfig(
            r=arguments.rank,
            lora_alpha=2 * arguments.rank,
            target_modules="all-linear",
            task_type="CAUSAL_LM",
        ),
    )
    trainer.train()
    if "test" in data:
        trainer.evaluate()
    return trainer


def main() -> None:
    arguments = parse_arguments()
    output: Path = arguments.output
    files = data_files(arguments)
    if output.exists():
        sys.exit(f"Error: {output} exists already; name a new folder.")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".unfinished-") as scratch:
        trainer = train(arguments, files, scratch)
        merged = Path(scratch) / "merged"
        # In bfloat16, a small update would round back to the base weight.
        trainer.model.float().merge_and_unload().save_pretrained(merged)
        trainer.processing_class.save_pretrained(merged)
        record = {"arguments": vars(arguments), "log": trainer.state.log_history}
        (merged / "training.json").write_text(json.dumps(record, indent=2, default=str) + "\n")
        merged.rename(output)

    import convert_model

    if not convert_model.can_convert(output):
        print(f"Wrote {output}. Convert it with llama.cpp's convert_hf_to_gguf.py.")
        return
    unfinished = output / "model.partial"
    convert_model.convert(output, unfinished, output.name)
    print(f"Serve it with: ./dev model --file {unfinished.rename(output / 'model.gguf')}")


if __name__ == "__main__":
    main()
