"""The models that can run on a learner's device, and those that a course ships itself."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from py_agent.providers import DEVICE

from ..sources import Place

type Use = Literal["chat", "embedding", "vision"]


@dataclass(frozen=True)
class Pinned:
    """A file at its publisher's, which must be exactly this one."""

    url: str
    size: int
    sha256: str


@dataclass(frozen=True)
class DeviceModel:
    id: str
    name: str
    use: Use
    note: str
    files: tuple[Pinned | Path, ...]
    licence: str = "Apache 2.0"
    is_shipped: bool = False
    """Whether the site itself serves the files."""


def _hub(repository: str, revision: str, name: str, size: int, sha256: str) -> tuple[Pinned]:
    return (Pinned(f"https://huggingface.co/{repository}/resolve/{revision}/{name}", size, sha256),)


_UNTRIED = "It has not been tried with this course."
_SMOLVLM = ("ggml-org/SmolVLM-256M-Instruct-GGUF", "b9e4379657e1450d04d02eec8e345667265b0a00")

# All are Q8_0. At four bits, the default model fails to call tools.
LISTED = (
    DeviceModel(
        DEVICE.default_model,
        "Granite 4.0 350M",
        "chat",
        "The smallest and quickest. The course has been tried on it.",
        _hub(
            "ibm-granite/granite-4.0-350m-GGUF",
            "b8208a86a58427e1739265318028eb5895b74bf2",
            "granite-4.0-350m-Q8_0.gguf",
            378_138_016,
            "9595dafb4ed15aa02512c8ea26188744192a6f09530eae0a2747bd3ada96cd36",
        ),
    ),
    DeviceModel(
        "qwen3-0.6b",
        "Qwen3 0.6B",
        "chat",
        _UNTRIED,
        _hub(
            "Qwen/Qwen3-0.6B-GGUF",
            "23749fefcc72300e3a2ad315e1317431b06b590a",
            "Qwen3-0.6B-Q8_0.gguf",
            639_446_688,
            "9465e63a22add5354d9bb4b99e90117043c7124007664907259bd16d043bb031",
        ),
    ),
    DeviceModel(
        "granite-4.0-1b",
        "Granite 4.0 1B",
        "chat",
        f"Slow without a GPU. {_UNTRIED}",
        _hub(
            "ibm-granite/granite-4.0-1b-GGUF",
            "b27c2fe3f211b7f44e80fa620177aea371099aaa",
            "granite-4.0-1b-Q8_0.gguf",
            1_737_791_232,
            "0660c20c3d3d3672b90f0468f62dc128a82a6e3ee2ec05d310d242969be06140",
        ),
    ),
    DeviceModel(
        "qwen3-1.7b",
        "Qwen3 1.7B",
        "chat",
        f"Slow without a GPU. {_UNTRIED}",
        _hub(
            "Qwen/Qwen3-1.7B-GGUF",
            "90862c4b9d2787eaed51d12237eafdfe7c5f6077",
            "Qwen3-1.7B-Q8_0.gguf",
            1_834_426_016,
            "061b54daade076b5d3362dac252678d17da8c68f07560be70818cace6590cb1a",
        ),
    ),
    DeviceModel(
        "all-minilm-l6-v2",
        "all-MiniLM-L6-v2",
        "embedding",
        "For embeddings.",
        _hub(
            "second-state/All-MiniLM-L6-v2-Embedding-GGUF",
            "544f204f2eaa2d71361ffc74d6df7170285b286a",
            "all-MiniLM-L6-v2-Q8_0.gguf",
            25_008_064,
            "263215c3cadd6e16740741a7624ab4cbb6c8e777688bd5331ecfbf5681c2f8ed",
        ),
    ),
    DeviceModel(
        "smolvlm-256m",
        "SmolVLM 256M",
        "vision",
        "For requests that have an image.",
        _hub(
            *_SMOLVLM,
            "SmolVLM-256M-Instruct-Q8_0.gguf",
            175_054_528,
            "2a31195d3769c0b0fd0a4906201666108834848db768af11de1d2cef7cd35e65",
        )
        + _hub(
            *_SMOLVLM,
            "mmproj-SmolVLM-256M-Instruct-Q8_0.gguf",
            103_769_856,
            "7e943f7c53f0382a6fc41b6ee0c2def63ba4fded9ab8ed039cc9e2ab905e0edd",
        ),
    ),
)


def id_of(entry: str) -> str:
    """The id of a model that `course.toml` gives by its listed name or by its file."""
    return Path(entry).stem.lower() if entry.lower().endswith(".gguf") else entry.lower()


def shipped_model(use: Use, entries: list[str], folder: Path, place: Place) -> DeviceModel:
    listed = {model.id: model for model in LISTED if model.use == use}
    if len(entries) == 1 and (model := listed.get(entries[0].lower())):
        return DeviceModel(model.id, model.name, use, model.note, model.files, is_shipped=True)
    files = tuple(folder / entry for entry in entries)
    for entry, file in zip(entries, files, strict=True):
        if file.suffix.lower() != ".gguf" or not file.is_file():
            names = ", ".join(listed)
            raise place.error(f"{entry} is neither a .gguf file that exists nor one of: {names}.")
        with file.open("rb") as opened:
            if opened.read(4) != b"GGUF":
                raise place.error(f"{entry} is not a GGUF file. Was it downloaded whole?")
    if len(files) != (2 if use == "vision" else 1):
        raise place.error("Name one file. A vision model has two: the model, then its mmproj.")
    name, note = files[0].stem, "This course's own model."
    return DeviceModel(id_of(entries[0]), name, use, note, files, licence="", is_shipped=True)
