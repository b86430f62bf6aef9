"""What `verbose=True` prints for each message of a run."""

from py_agent.wire import Message


def print_message(message: Message, is_react: bool) -> None:
    lines = [("Thought", message.thought)]
    if message.role == "user":
        lines.append(("User", message.text))
    elif message.role == "tool":
        for result in message.tool_results:
            lines.append((f"Tool result [{result.call_id}]", result.content or "(empty)"))
    elif message.tool_calls:
        if not is_react:  # In ReAct, the text only repeats the thought and the call.
            lines.append(("Model", message.text))
        for call in message.tool_calls:
            lines.append((f"Tool call [{call.id}]", f"{call.name}({call.arguments})"))
    elif message.fault:
        lines += [("Unusable reply", message.text), ("Correction", message.fault)]
    else:
        lines.append(("Answer", message.text))
    for label, text in lines:
        if text:
            print(f"{label}: {text}", flush=True)
