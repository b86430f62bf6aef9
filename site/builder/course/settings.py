"""`course.toml`, the one file in which a teacher sets a course up."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, urlsplit

from py_agent.providers import DEVICE, LOCAL, PRACTICE, PROVIDERS, Provider
from pydantic import Field, ValidationInfo, field_validator

from ..sources import BuildError, Place, Strict, parse_toml, read_text
from .device_models import LISTED, DeviceModel, Use, id_of, shipped_model
from .templates import TemplateEntry

FORMS = {
    "id": (r"[a-z0-9][a-z0-9-]*", 'lower-case letters, digits and hyphens, like "my-course"'),
    "accent": (r"#([0-9a-fA-F]{3}){1,2}", 'a colour like "#4a43cf"'),
    "url": (r"(https?://[^\s?#]+)?", 'a full address like "https://example.org/course/"'),
    # Every visitor can read it, so it must not hold a password or a key.
    "server": (
        r"(?i)(https?://([a-z0-9_.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[^\s?#]*)?)?",
        'a full address like "http://192.168.1.20:11434/v1", with no password or key in it',
    ),
}
DEVICE_KEYS: dict[str, Use] = {
    "device_model": "chat",
    "device_embedding_model": "embedding",
    "device_vision_model": "vision",
}


class PartEntry(Strict):
    title: str
    summary: str = ""
    first_lesson: int


class Settings(Strict):
    """docs/authoring.md describes each key."""

    title: str = Field(min_length=1)
    id: str
    description: str = ""
    accent: str = "#4a43cf"
    examples: str = "examples"
    playground: str = ""
    url: str = ""
    language: str = "en"
    provider: str = ""
    server: str = ""
    model: str = ""
    device_model: list[str] = []
    device_embedding_model: list[str] = []
    device_vision_model: list[str] = []
    shared_computers: bool = False
    packages: list[str] = []
    include: list[str] = []
    parts: list[PartEntry] = []
    templates: list[TemplateEntry] = []

    @field_validator(*FORMS)
    @classmethod
    def has_its_form(cls, value: str, info: ValidationInfo) -> str:
        pattern, form = FORMS[str(info.field_name)]
        if not re.fullmatch(pattern, value):
            raise ValueError(f"`{info.field_name}` must be {form}.")
        return value

    @field_validator("provider")
    @classmethod
    def is_a_provider(cls, name: str) -> str:
        if name.lower() not in ("", *PROVIDERS):
            raise ValueError(f"`provider` must be one of {', '.join(PROVIDERS)}.")
        return name.lower()

    @field_validator("server")
    @classmethod
    def as_a_base_url(cls, server: str) -> str:
        """Servers print their address without `/v1`, and their manuals with a whole path."""
        parts = urlsplit(server.rstrip("/"))
        path = parts.path.removesuffix("/chat/completions") if parts.path else "/v1"
        usual_port = ":443" if parts.scheme == "https" else ":80"
        host = parts.netloc.lower().removesuffix(usual_port)
        return server and f"{parts.scheme}://{host}{path}"

    @field_validator("include", "packages", *DEVICE_KEYS, mode="before")
    @classmethod
    def as_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @property
    def default_provider(self) -> str:
        return self.provider or (LOCAL.id if self.server else PRACTICE.id)

    @property
    def providers(self) -> dict[str, Provider]:
        """The provider table, with this course's own server and model."""
        table = PROVIDERS.copy()
        if self.device_model:
            table[DEVICE.id] = replace(DEVICE, default_model=id_of(self.device_model[0]))
        usual = table[self.default_provider]
        ours = replace(
            usual,
            base_url=self.server or usual.base_url,
            default_model=self.model or usual.default_model,
        )
        return table | {ours.id: ours}

    def address_of(self, path: str) -> str:
        """The published address of a site path, or the path itself if the course has no `url`."""
        return f"{self.url.rstrip('/')}/{quote(path)}" if self.url else quote(path)


def settings_file(folder: Path) -> Path:
    file = folder / "course.toml"
    if not file.is_file():
        raise BuildError(
            f"{folder.resolve()} has no course.toml. "
            "Name the folder of a course, or start one with `py-agent-site new DIR`."
        )
    return file


def place_of(key: str, folder: Path) -> Place:
    file = settings_file(folder)
    return Place(file).at(read_text(file), key)


def load_settings(folder: Path) -> Settings:
    file = settings_file(folder)
    settings = parse_toml(Settings, read_text(file), Place(file))
    provider = settings.default_provider
    if settings.server and provider != LOCAL.id:
        message = f"A course has a `server` or a hosted `provider`, not both. Remove `{provider}`."
        raise place_of("provider", folder).error(message)
    if provider == LOCAL.id and not settings.model:
        place = place_of("server" if settings.server else "provider", folder)
        raise place.error('Name one of the server\'s models too, as in `model = "qwen3"`.')
    if provider == PRACTICE.id and settings.model:
        raise place_of("model", folder).error("A `model` needs a `provider` or a `server`.")
    return settings


def load_device_models(settings: Settings, folder: Path) -> tuple[DeviceModel, ...]:
    """The course's own models, and then the listed ones that those do not replace."""
    shipped = [
        shipped_model(use, entries, folder, place_of(key, folder))
        for key, use in DEVICE_KEYS.items()
        if (entries := getattr(settings, key))
    ]
    # A learner chooses among chat models. There is only one for each other use.
    own_ids, own_uses = {m.id for m in shipped}, {m.use for m in shipped} - {"chat"}
    models = (*shipped, *(m for m in LISTED if m.id not in own_ids and m.use not in own_uses))
    ids = [model.id for model in models if model.use == "chat"]
    if settings.providers[DEVICE.id].default_model not in ids:
        raise place_of("model", folder).error(f"`model` must be one of {', '.join(ids)}.")
    return models
