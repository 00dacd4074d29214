"""Rewrite a Llama-style safetensors checkpoint as GGUF, with NumPy alone.

Runs in the embedded model's venv: ``python convert.py CHECKPOINT TARGET PRE_TOKENIZER``.
"""

import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "smollm3": gguf.MODEL_ARCH.SMOLLM3}

# NumPy has no bfloat16, so weights travel as their bit patterns.
Bits = NDArray[np.uint16]


def read_tensors(path: Path) -> Iterator[tuple[str, Bits]]:
    """Map each tensor of a safetensors file, without loading it."""
    with path.open("rb") as file:
        (header_size,) = struct.unpack("<Q", file.read(8))
        header = json.loads(file.read(header_size))
    header.pop("__metadata__", None)
    for name, entry in header.items():
        if entry["dtype"] != "BF16":
            raise ValueError(f"{name} is {entry['dtype']}; only BF16 checkpoints are supported")
        offset = 8 + header_size + entry["data_offsets"][0]
        yield name, np.memmap(path, np.uint16, "r", offset, tuple(entry["shape"]))


def interleave_rotary_pairs(weight: Bits, heads: int) -> Bits:
    """Transformers rotates a head's row i with row i + half; llama.cpp rotates neighbours."""
    return weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(float(config["rope_theta"]))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def add_vocabulary(
    writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any], pre_tokenizer: str
) -> None:
    tokens = [f"[PAD{index}]" for index in range(config["vocab_size"])]
    kinds = [gguf.TokenType.UNUSED] * len(tokens)
    for text, index in tokenizer["model"]["vocab"].items():
        tokens[index], kinds[index] = text, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]], kinds[added["id"]] = added["content"], kind
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def add_weights(writer: gguf.GGUFWriter, config: dict[str, Any], checkpoint: Path) -> None:
    names = gguf.get_tensor_name_map(ARCHITECTURES[config["model_type"]], config["num_hidden_layers"])
    for path in sorted(checkpoint.glob("*.safetensors")):
        for source_name, stored in read_tensors(path):
            name = names.get_name(source_name, try_suffixes=(".weight",))
            if name is None:
                raise ValueError(f"llama.cpp has no place for the tensor {source_name}")
            weight = stored
            if name.endswith("attn_q.weight"):
                weight = interleave_rotary_pairs(stored, config["num_attention_heads"])
            elif name.endswith("attn_k.weight"):
                weight = interleave_rotary_pairs(stored, config["num_key_value_heads"])
            if weight.ndim == 1:  # llama.cpp takes norms as float32 only
                writer.add_tensor(name, (weight.astype(np.uint32) << 16).view(np.float32))
            else:
                writer.add_tensor(name, weight, raw_dtype=gguf.GGMLQuantizationType.BF16)


def convert(checkpoint: Path, target: Path, pre_tokenizer: str) -> None:
    config = json.loads((checkpoint / "config.json").read_bytes())
    tokenizer = json.loads((checkpoint / "tokenizer.json").read_bytes())
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[ARCHITECTURES[config["model_type"]]])
    add_shape(writer, config)
    add_vocabulary(writer, config, tokenizer, pre_tokenizer)
    add_weights(writer, config, checkpoint)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
