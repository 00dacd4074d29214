"""The models that the demo can embed, best first."""

from dataclasses import dataclass
from pathlib import Path

TEMPLATES = Path(__file__).parent / "templates"


@dataclass(frozen=True)
class Model:
    repository: str
    revision: str
    shards: tuple[str, ...]
    gigabytes: float  # of the download
    pre_tokenizer: str  # llama.cpp's name for the splitting rule in the model's tokenizer.json
    template: Path
    quantization: str
    context: int  # in tokens

    @property
    def name(self) -> str:
        return self.repository.rpartition("/")[2]


MODELS = (
    Model(
        repository="HuggingFaceTB/SmolLM3-3B",
        revision="fcdab600285a1a9288ed2b08a38e2499bb9cca79",
        shards=("model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"),
        gigabytes=6.2,
        pre_tokenizer="smaug-bpe",
        template=TEMPLATES / "smollm3.jinja",
        quantization="Q4_K_M",
        context=16384,
    ),
    Model(
        repository="HuggingFaceTB/SmolLM2-1.7B-Instruct",
        revision="31b70e2e869a7173562077fd711b654946d38674",
        shards=("model.safetensors",),
        gigabytes=3.4,
        pre_tokenizer="smollm",
        template=TEMPLATES / "smollm2.jinja",
        quantization="Q4_K_M",
        context=8192,
    ),
)
