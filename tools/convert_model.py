"""Convert a SmolLM2 checkpoint from Hugging Face's layout to GGUF, llama.cpp's format.

llama.cpp's own converter is not part of its binary packages and needs torch. This one
covers only what SmolLM2 uses: the Llama architecture, one safetensors file of bfloat16
weights and a byte-level BPE vocabulary.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

import gguf
import numpy as np
from numpy.typing import NDArray

CHECKPOINT_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
SMOLLM2_VOCABULARY = 49152

Weights: TypeAlias = NDArray[np.float32]


def read_tensors(path: Path) -> Iterator[tuple[str, Weights]]:
    """Yield a safetensors file's tensors. The safetensors package needs torch for bfloat16."""
    with path.open("rb") as file:
        header_size = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(header_size))
        header.pop("__metadata__", None)
        data_start = file.tell()
        for name, entry in header.items():
            if entry["dtype"] not in ("BF16", "F32"):
                raise ValueError(f"tensor {name} is {entry['dtype']}, not BF16 or F32")
            start, end = entry["data_offsets"]
            file.seek(data_start + start)
            data = file.read(end - start)
            if entry["dtype"] == "BF16":  # the upper half of a float32
                data = (np.frombuffer(data, dtype="<u2").astype("<u4") << 16).tobytes()
            yield name, np.frombuffer(data, dtype="<f4").reshape(entry["shape"])


def interleave_rotary_halves(weights: Weights, head_count: int) -> Weights:
    """Reorder a query or key projection's rows for llama.cpp's rotary embedding.

    transformers rotates row i of a head with row i + size/2, llama.cpp with its neighbour.
    Without this the model loads and writes nonsense.
    """
    halves = weights.reshape(head_count, 2, -1, weights.shape[1])
    return halves.swapaxes(1, 2).reshape(weights.shape)


def add_architecture(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    # transformers 5 saves it one level down.
    writer.add_rope_freq_base(config.get("rope_parameters", config)["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def add_tokenizer(writer: gguf.GGUFWriter, checkpoint: Path) -> None:
    tokenizer = json.loads((checkpoint / "tokenizer.json").read_bytes())
    token_ids: dict[str, int] = tokenizer["model"]["vocab"]
    tokens = sorted(token_ids, key=lambda token: token_ids[token])
    special = {added["content"] for added in tokenizer["added_tokens"] if added["special"]}

    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    # The chat template already opens with the beginning-of-sequence token.
    writer.add_add_bos_token(False)
    # Merges, special token ids and the chat template.
    gguf.SpecialVocab(checkpoint, load_merges=True).add_to_gguf(writer, quiet=True)


def add_tensors(writer: gguf.GGUFWriter, checkpoint: Path, config: dict[str, Any]) -> None:
    gguf_names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in read_tensors(checkpoint / "model.safetensors"):
        gguf_name = gguf_names.get_name(name, try_suffixes=(".weight",))
        if gguf_name is None:
            raise ValueError(f"tensor {name} is not part of the Llama architecture")
        if name.endswith("q_proj.weight"):
            weights = interleave_rotary_halves(weights, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            weights = interleave_rotary_halves(weights, config["num_key_value_heads"])
        writer.add_tensor(gguf_name, weights)


def can_convert(checkpoint: Path) -> bool:
    """Whether it is of SmolLM2's family. Another Llama would convert, and then write nonsense."""
    config = json.loads((checkpoint / "config.json").read_bytes())
    return (
        config["model_type"] == "llama"
        and config["vocab_size"] == SMOLLM2_VOCABULARY
        and (checkpoint / "model.safetensors").exists()
    )


def convert(checkpoint: Path, output: Path, model_name: str) -> None:
    """Write the checkpoint to `output` in float32.

    The smaller types are a poor trade for experiments on sampling. Q8_0 moves this model's
    log-probabilities by up to 0.25, and F16 is under half as fast in conda-forge's x86 build.
    """
    config = json.loads((checkpoint / "config.json").read_bytes())
    writer = gguf.GGUFWriter(output, "llama")
    try:
        writer.add_name(model_name)
        writer.add_file_type(gguf.LlamaFileType.ALL_F32)
        add_architecture(writer, config)
        add_tokenizer(writer, checkpoint)
        add_tensors(writer, checkpoint, config)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()
