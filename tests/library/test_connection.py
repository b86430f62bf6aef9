"""From a model's name, the environment and a .env file to a connection."""

import os
import socket

import pytest
from py_agent import SetupError
from py_agent.models import discovery
from py_agent.models.connection import anthropic_settings, connect, openai_settings
from py_agent.testing import serve


@pytest.fixture(autouse=True)
def env(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr("py_agent.models.connection._program", lambda: None)
    monkeypatch.chdir(tmp_path)
    return os.environ


@pytest.mark.parametrize(
    ("name", "provider", "model"),
    [
        (" OpenAI : gpt-6-sol ", "openai", "gpt-6-sol"),
        ("openai", "openai", "gpt-6-luna"),
        ("local:llama3:8b", "local", "llama3:8b"),
        ("claude-opus-5-5", "anthropic", "claude-opus-5-5"),
        ("qwen/qwen3:free", "openrouter", "qwen/qwen3:free"),
    ],
)
def test_names(name, provider, model):
    connection = connect(name, api_key="k")
    assert (connection.provider.id, connection.model) == (provider, model)


@pytest.mark.parametrize(
    "saved",
    [
        b"GOOGLE_API_KEY=AQ.abc",
        b"\xef\xbb\xbfGOOGLE_API_KEY=AQ.abc\r\n",
        b'# mine\nexport GEMINI_API_KEY = " AQ.abc " \n',
        b"OPENAI_API_KEY=\ngemini_api_key='AQ.abc'  # free\n",
    ],
)
def test_dotenv_files_as_people_save_them(saved, tmp_path, env):
    (tmp_path / ".env").write_bytes(saved)
    connection = connect()
    assert (connection.provider.id, connection.api_key) == ("gemini", "AQ.abc")
    assert not [name for name in env if name.endswith("_KEY")]


def test_the_environment_wins_and_keys_are_trimmed_and_hidden(tmp_path, env):
    (tmp_path / ".env").write_text("OPENAI_API_KEY=old\nOPENAI_MODEL=gpt-6-sol")
    env["OPENAI_API_KEY"] = ' "sk-secret"\n'
    settings = openai_settings()
    assert (settings.api_key, settings.model) == ("sk-secret", "gpt-6-sol")
    assert "secret" not in f"{settings} {settings.client} {vars(settings)}"


def test_each_sdk_gets_its_own_form_of_base_url_and_extras(env):
    env |= {"OPENAI_API_KEY": "a", "ANTHROPIC_API_KEY": "b", "ANTHROPIC_BASE_URL": "http://h/x/"}
    assert anthropic_settings().client == {"base_url": "http://h/x", "api_key": "b"}
    assert openai_settings("anthropic").client["base_url"] == "http://h/x/v1"
    assert openai_settings().extra == {"reasoning_effort": "none"}
    assert connect("gemini", "chat", api_key="c").extra == {}


def test_a_local_server_names_its_own_model(env):
    with serve() as server:
        env["LOCAL_BASE_URL"] = server.url.removesuffix("/v1")
        assert (connect().model, connect().base_url) == ("practice", server.url)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        env["LOCAL_BASE_URL"] = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(SetupError, match="Check that it is running"):
            connect()


@pytest.mark.parametrize(
    ("variables", "name", "cause"),
    [
        ({}, None, r"OPENAI_API_KEY.*PY_AGENT_PROVIDER=practice"),
        ({}, "anthropic", "set ANTHROPIC_API_KEY"),
        ({}, "opnai:gpt-6-luna", "'opnai' is not a provider"),
        ({}, "sk-secret", "not a provider"),
        ({"OPENAI_API_KEY": "sk-secret\nmore"}, None, "line break"),
        ({"LOCAL_BASE_URL": "localhost:1234"}, None, "full URL"),
        ({"LOCAL_BASE_URL": "http://localhost:12x4"}, None, "full URL"),
    ],
)
def test_errors_name_the_cause_and_no_key(variables, name, cause, env):
    env |= variables
    with pytest.raises(SetupError, match=cause) as raised:
        connect(name)
    assert "secret" not in str(raised.value)


def test_a_provider_is_never_swapped_for_one_that_speaks_the_format(env):
    env |= {"PY_AGENT_PROVIDER": "GEMINI", "GEMINI_API_KEY": "a", "ANTHROPIC_API_KEY": "b"}
    with pytest.raises(SetupError, match="Gemini does not speak"):
        anthropic_settings()


def test_a_dotenv_that_is_not_utf8_is_named(tmp_path):
    (tmp_path / ".env").write_text("OPENAI_API_KEY=a", encoding="utf-16")
    with pytest.raises(SetupError, match="UTF-8"):
        connect()


def test_the_device_model_on_a_laptop_explains_llama_cpp(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setattr(discovery, "LLAMA_CPP", closed.getsockname())
        with pytest.raises(SetupError, match="llama-server -hf ibm-granite/"):
            connect("device")
    monkeypatch.setenv("DEVICE_BASE_URL", "http://127.0.0.1:9000")
    assert connect("device").base_url == "http://127.0.0.1:9000/v1"
