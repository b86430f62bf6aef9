import desk
from py_agent.testing import ScriptedModel, call


def test_an_order_is_cancelled():
    desk.STATUS["B-52"] = "being packed"
    cancel = call("cancel_order", order="B-52")
    with ScriptedModel(cancel, "It is cancelled."):
        reply = desk.answer("Cancel order B-52.")
    assert "cancelled" in reply
