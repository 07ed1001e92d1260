"""Run `cotejo eval` against a real llama-server with a SmolLM2 model.

    python -m benchmarks.llama HuggingFaceTB/SmolLM2-360M-Instruct [options of cotejo eval]

It needs llama.cpp's llama-server and llama-quantize on PATH. The weights are converted once, into the user's cache.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

from platformdirs import user_cache_path

QUANTISATION = "Q8_0"
TEMPLATE = Path(__file__).with_name("llama_template.jinja")


def weights(repository: str) -> Path:
    from huggingface_hub import snapshot_download

    path = user_cache_path("cotejo", ensure_exists=True) / f"{repository.rpartition('/')[2]}-{QUANTISATION}.gguf"
    if not path.exists():
        source = snapshot_download(repository, allow_patterns=["config.json", "tokenizer.json", "model.safetensors"])
        full, partial = path.with_suffix(".f16"), path.with_suffix(".partial")
        convert(Path(source), full)
        subprocess.run(["llama-quantize", full, partial, QUANTISATION], check=True, capture_output=True)
        partial.rename(path)
        full.unlink()
    return path


def convert(source: Path, target: Path) -> None:
    import gguf
    from safetensors.torch import load_file

    config = json.loads((source / "config.json").read_text())
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    tokenizer = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens, special = sorted(vocabulary, key=vocabulary.get), {added["content"] for added in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(source / "model.safetensors").items():
        if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates adjacent pairs, transformers two halves
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        values = (tensor.half() if tensor.ndim == 2 else tensor.float()).numpy()
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@contextmanager
def serving(model: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # One slot, so that every request finds the tools' descriptions already read.
    options = f"--port {port} --ctx-size 8192 --parallel 1 --temp 0".split()
    # Builds for any x86 processor convert half floats in software, which is slow.
    options += ["--cache-type-k", "f32", "--cache-type-v", "f32", "--flash-attn", "off"]
    options += ["--jinja", "--chat-template-file"]
    with (
        model.with_suffix(".log").open("w") as log,
        subprocess.Popen(["llama-server", "--model", model, *options, TEMPLATE], stdout=log, stderr=log) as server,
    ):
        try:
            while not _healthy(port):
                if server.poll() is not None:
                    sys.exit(f"llama-server stopped: see {log.name}")
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def _healthy(port: int) -> bool:
    with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
        return True
    return False


def main(repository: str = "HuggingFaceTB/SmolLM2-360M-Instruct", *options: str) -> int:
    if not shutil.which("llama-server"):
        sys.exit("llama-server is not on PATH. Install llama.cpp.")
    with serving(model := weights(repository)) as url:
        settings = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "none", "COTEJO_MODEL": model.stem}
        command = [Path(sys.executable).with_name("cotejo"), "eval", "--max-seconds", "150", *options]
        return subprocess.run(command, env=os.environ | settings, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
