import json

from py_agent.providers import OPENAI

from tests.browser.mock_provider import store
from tests.browser.work_tools import FILL_STORAGE

KEY = "sk-proj-0123456789abcdef"


def stored(page, area):
    return page.evaluate(f"({{...{area}}})")


def test_names_set_by_hand_just_work(bare):
    assert bare.evaluate("store.chosenProvider()") == "practice"
    store(bare, py_agent_provider=" OpenAI\n", openai_api_key=f'"{KEY}"\n')
    read = "[store.chosenProvider(), store.keyOf('openai'), store.modelOf('openai')]"
    assert bare.evaluate(read) == ["openai", KEY, OPENAI.default_model]
    assert bare.evaluate("store.redact", f"a {KEY} b") == "a openai-key-from-settings b"
    store(bare, py_agent_provider="constructor")
    assert bare.evaluate("store.chosenProvider()") == "practice"


def test_a_key_is_in_one_place_at_a_time(bare):
    bare.evaluate("key => store.saveKey('openai', key)", KEY)
    assert stored(bare, "localStorage") == {"openai_api_key": KEY}
    bare.evaluate("key => store.saveKey('openai', key, 'tab')", KEY)
    assert (stored(bare, "localStorage"), stored(bare, "sessionStorage")) == (
        {},
        {"openai_api_key": KEY},
    )
    bare.evaluate("store.saveKey('openai', null)")
    assert stored(bare, "sessionStorage") == {}


def test_full_storage_falls_back_to_the_tab_and_drops_the_old_key(bare):
    store(bare, openai_api_key="old-key")
    bare.evaluate(FILL_STORAGE)
    bare.evaluate("key => store.saveKey('openai', key)", KEY)
    assert bare.evaluate("store.savedKeys('openai')") == [
        {"key": KEY, "url": OPENAI.base_url, "place": "tab"}
    ]


def test_a_newer_versions_setting_is_left_alone_and_a_damaged_one_is_replaced(bare):
    newer = json.dumps({"version": 2, "model": "from-the-future"})
    store(bare, **{"py_agent_settings:model:openai": newer, "py_agent_settings:server": "{oops"})
    assert bare.evaluate("store.modelOf('openai')") == OPENAI.default_model
    assert bare.evaluate("store.chooseModel('openai', 'another')") is False
    assert stored(bare, "localStorage")["py_agent_settings:model:openai"] == newer
    assert bare.evaluate("store.saveServer('https://llm.example/v1')") is True
    assert bare.evaluate("store.baseUrlOf('local')") == "https://llm.example/v1"


def test_a_stand_in_word_is_not_treated_as_a_secret(bare):
    bare.evaluate("store.saveKey('local', 'ollama')")
    assert bare.evaluate("store.redact('import ollama')") == "import ollama"


def test_a_courses_own_model_is_not_asked_of_another_server(bare):
    bare.evaluate("store.providerOf('local').default_model = 'the-teachers'")
    bare.evaluate("store.saveServer('https://llm.example/v1')")
    assert bare.evaluate("store.modelOf('local')") == ""
    bare.evaluate("store.chooseModel('local', 'my-own'); store.saveServer(null)")
    assert bare.evaluate("store.modelOf('local')") == "the-teachers"
