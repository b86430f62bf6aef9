import desk
from py_agent.testing import ScriptedModel, call, error


def test_an_order_is_cancelled():
    desk.STATUS["B-52"] = "being packed"
    cancel = call("cancel_order", order="B-52")
    with ScriptedModel(cancel, "It is cancelled."):
        desk.answer("Cancel order B-52.")
    assert desk.STATUS["B-52"] == "cancelled"


def test_a_delivered_order_is_left_alone():
    desk.STATUS["A-17"] = "delivered"
    cancel = call("cancel_order", order="A-17")
    with ScriptedModel(cancel, "It is too late."):
        desk.answer("Cancel order A-17.")
    assert desk.STATUS["A-17"] == "delivered"


def test_a_runaway_is_stopped():
    cancel = call("cancel_order", order="A-17")
    with ScriptedModel(*[cancel] * 20) as model:
        assert desk.answer("Cancel order A-17.") == desk.SORRY
    assert len(model.requests) == 4


def test_a_provider_error_gets_an_apology():
    with ScriptedModel(error(401)):
        assert desk.answer("Cancel order B-52.") == desk.SORRY
