"""The three wire formats: Chat Completions, Responses and Anthropic Messages.

Everything here works on plain JSON and imports no SDK.

A client posts `write_request(format, request)` to `PATHS[format]`, then calls `read_reply` or feeds
a `StreamReader`. A server calls `check_request` and `read_request`, then `write_reply`,
`write_stream` or `write_error`, or feeds a `StreamWriter`. An observer has `read_request` and
`read_body`, which never raise.
"""

from py_agent.providers import Format
from py_agent.wire.client import StreamReader, read_body, read_reply, write_request
from py_agent.wire.formats import PATHS, format_of
from py_agent.wire.server import (
    StreamWriter,
    check_request,
    read_request,
    write_error,
    write_models,
    write_reply,
    write_stream,
)
from py_agent.wire.types import (
    BadRequest,
    Delta,
    Json,
    Message,
    ModelSettings,
    Opaque,
    Reply,
    Request,
    Role,
    Stop,
    ToolCall,
    ToolResult,
    ToolSpec,
    Usage,
    safe_name,
)

__all__ = [
    "PATHS",
    "BadRequest",
    "Delta",
    "Format",
    "Json",
    "Message",
    "ModelSettings",
    "Opaque",
    "Reply",
    "Request",
    "Role",
    "Stop",
    "StreamReader",
    "StreamWriter",
    "ToolCall",
    "ToolResult",
    "ToolSpec",
    "Usage",
    "check_request",
    "format_of",
    "read_body",
    "read_reply",
    "read_request",
    "safe_name",
    "write_error",
    "write_models",
    "write_reply",
    "write_request",
    "write_stream",
]
