from py_agent.testing import ScriptedModel, call, error

from desk import SORRY, answer, get_total

BELLS = call("get_total", item="bell", quantity=3)


def test_the_tool_alone():
    assert get_total("lock", 2) == 70


def test_the_total_reaches_the_model():
    with ScriptedModel(BELLS, "Done.") as model:
        answer("How much are 3 bells?")
    assert model.results[0].content == "27"


def test_a_wrong_item_gets_the_choices():
    slip = call("get_total", item="bells", quantity=3)
    with ScriptedModel(slip, "Done.") as model:
        answer("How much are 3 bells?")
    assert "lock" in model.results[0].content


def test_a_runaway_is_stopped():
    with ScriptedModel(*[BELLS] * 20) as model:
        assert answer("How much are 3 bells?") == SORRY
    assert len(model.requests) == 3


def test_a_provider_error_gets_an_apology():
    with ScriptedModel(error(401)):
        assert answer("How much are 3 bells?") == SORRY
