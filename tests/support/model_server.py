"""A scripted OpenAI-compatible server on loopback, which can misbehave as real ones do.

    with ModelServer(call("get_invoice", invoice_number="F-1"), "It was approved.") as server:
        model = OpenAICompatible("scripted", server.url)

Like the strictest real servers, it answers 400 to a malformed history.
"""

import json
import re
import socket
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

QUIRKS = {
    "stop_beside_calls": "says `stop` beside tool calls",
    "index_zero": "gives every streamed call index 0",
    "no_index": "gives streamed calls no index",
    "empty_id": "gives calls an empty id",
    "same_id": "gives every call the same id",
    "whole_calls": "sends each call in one chunk",
    "name_in_every_chunk": "repeats a call's id and name in each fragment",
    "object_arguments": "sends arguments as an object",
    "usage_repeats": "sends the running usage in every chunk",
    "no_usage": "never reports usage",
    "no_done": "omits the closing [DONE]",
    "no_finish_reason": "omits the finish reason",
    "think_tags": "writes its reasoning in the text, in <think> tags",
    "reasoning_field": "calls its reasoning `reasoning`",
    "noise": "sends comments, empty chunks and CRLF",
    "never_streams": "answers in one piece whatever was asked",
    "rejects_stream": "refuses to stream",
    "rejects_stream_options": "refuses `stream_options`",
    "rejects_response_format": "refuses `response_format`",
    "rejects_max_tokens": "refuses `max_tokens`",
    "ignores_max_completion_tokens": "obeys only `max_tokens`",
    "ignores_cap": "obeys no output cap",
    "hides_cut_off": "says `tool_calls` for a call that was cut off",
    "signs_calls": "needs each call's `extra_content` back",
    "truncates": "silently reads only `context` tokens",
}
CHARACTERS_PER_TOKEN = 4


@dataclass
class Turn:
    text: str = ""
    calls: list = field(default_factory=list)
    """(name, arguments) pairs. Arguments given as text are sent as they are."""
    reasoning: str = ""
    usage: tuple | None = None
    """(input, output) tokens, instead of a count of the text."""
    wait: threading.Event | None = None
    """Hold the answer until this is set or the server closes."""
    wait_after: int = 0
    """Chunks to send before holding."""
    break_after: int | None = None
    """Drop the connection after this many chunks."""

    def __add__(self, other):
        return Turn(self.text + other.text, self.calls + other.calls, self.reasoning + other.reasoning)


@dataclass
class Raw:
    """Any HTTP response."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


def call(name, arguments=None, /, **values):
    """A turn of one call. Add turns for several: `call("a") + call("b")`."""
    return Turn(calls=[(name, values if arguments is None else arguments)])


def error(status, message, **headers):
    return Raw(status, {"error": {"message": message}}, {k.replace("_", "-"): v for k, v in headers.items()})


class ModelServer:
    """Each step of the script is a `Turn`, a text, a `Raw`, or a function from the request's body to one of those.

    `then` answers once the script is used up; without it, that is an error.
    """

    def __init__(self, *script, then=None, quirks=(), key=None, models=None, context=None):
        assert set(quirks) <= QUIRKS.keys()
        self.script, self.then, self.quirks = list(script), then, set(quirks)
        self.key, self.models, self.context = key, models, context
        self.requests = []
        """The body of every request, refused ones too."""
        self.connections = 0
        self.closed = threading.Event()
        self._ids = count(1)
        self._lock = threading.Lock()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.closed.set()
        self._http.shutdown()
        self._http.server_close()

    def play(self, *script):
        """Replace what is left of the script."""
        self.script = list(script)

    @property
    def env(self):
        return {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": self.key or "test", "COTEJO_MODEL": "scripted"}

    @property
    def tool_results(self):
        """What the model was told of its calls, in the latest request."""
        return [message["content"] for message in self.requests[-1]["messages"] if message["role"] == "tool"]

    def step(self, body, authorization):
        self.requests.append(body)
        if refusal := self._refusal(body, authorization):
            return refusal
        with self._lock:
            step = self.script.pop(0) if self.script else self.then
        step = step(body) if callable(step) else step
        if step is None:
            return error(400, "The script is used up.")
        return Turn(step) if isinstance(step, str) else step

    def _refusal(self, body, authorization):
        if self.key and authorization != f"Bearer {self.key}":
            return error(401, f"Incorrect API key provided: {authorization.removeprefix('Bearer ')}.")
        if self.models and body["model"] not in self.models:
            return error(404, f"The model `{body['model']}` does not exist or you do not have access to it.")
        for option in ("stream", "stream_options", "response_format", "max_tokens"):
            if body.get(option) and f"rejects_{option}" in self.quirks:
                return error(400, f"Unsupported parameter: '{option}' is not supported with this model.")
        if self.context and _prompt_tokens(body) > self.context and "truncates" not in self.quirks:
            return error(400, "the request exceeds the available context size, try increasing it")
        fault = _history_fault(body["messages"], signed="signs_calls" in self.quirks)
        return error(400, fault) if fault else None

    def completion(self, turn, body):
        """The assistant's message, the finish reason and the usage, with the output cap applied."""
        cap = body.get("max_tokens")
        if "ignores_max_completion_tokens" not in self.quirks:
            cap = cap or body.get("max_completion_tokens")
        room = limit = cap * CHARACTERS_PER_TOKEN if cap and "ignores_cap" not in self.quirks else sys.maxsize

        def fit(text):
            nonlocal room
            kept, room = text[: max(room, 0)], room - len(text)
            return kept

        message = {"role": "assistant"}
        if turn.reasoning and "think_tags" in self.quirks:
            message["content"] = fit(f"<think>{turn.reasoning}</think>\n\n{turn.text}")
        else:
            message["reasoning" if "reasoning_field" in self.quirks else "reasoning_content"] = fit(turn.reasoning)
            message["content"] = fit(turn.text)
        written = [(name, given if isinstance(given, str) else json.dumps(given)) for name, given in turn.calls]
        message["tool_calls"] = [self._call(name, fit(arguments)) for name, arguments in written if room >= 0]
        finish = "tool_calls" if turn.calls and "stop_beside_calls" not in self.quirks else "stop"
        if room < 0 and "hides_cut_off" not in self.quirks:
            finish = "length"
        read = min(_prompt_tokens(body), self.context or sys.maxsize)
        read, wrote = turn.usage or (read, -(-(limit - max(room, 0)) // CHARACTERS_PER_TOKEN))
        usage = {"prompt_tokens": read, "completion_tokens": wrote, "total_tokens": read + wrote}
        return message, None if "no_finish_reason" in self.quirks else finish, usage

    def _call(self, name, arguments):
        call_id = "" if "empty_id" in self.quirks else f"call_{0 if 'same_id' in self.quirks else next(self._ids)}"
        if "object_arguments" in self.quirks:
            arguments = json.loads(arguments)
        made = {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}
        return made | {"extra_content": _signature(name)} if "signs_calls" in self.quirks else made

    def chunks(self, message, finish, usage, body):
        deltas = [{"role": "assistant"}]
        for key in ("reasoning", "reasoning_content", "content"):
            deltas += [{key: piece} for piece in _pieces(message.get(key, ""))]
        for place, made in enumerate(message["tool_calls"]):
            index = {} if "no_index" in self.quirks else {"index": 0 if "index_zero" in self.quirks else place}
            deltas += [{"tool_calls": [index | fragment]} for fragment in self._fragments(made)]
        chunks = [{"choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in deltas]
        chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]})
        if "noise" in self.quirks:
            chunks.insert(0, {"choices": [], "usage": None, "prompt_filter_results": []})
        if "usage_repeats" in self.quirks:
            early = usage | {"completion_tokens": 1, "total_tokens": usage["prompt_tokens"] + 1}
            chunks = [chunk | {"usage": early} for chunk in chunks[:-1]] + [chunks[-1] | {"usage": usage}]
        if body.get("stream_options", {}).get("include_usage") and "no_usage" not in self.quirks:
            chunks.append({"choices": [], "usage": usage})
        return [self.envelope("chat.completion.chunk") | chunk for chunk in chunks]

    def _fragments(self, made):
        if self.quirks & {"whole_calls", "object_arguments"}:
            return [made]
        name, pieces = made["function"]["name"], _pieces(made["function"]["arguments"])
        if "name_in_every_chunk" in self.quirks:
            return [made | {"function": {"name": name, "arguments": piece}} for piece in ["", *pieces, ""]]
        return [made | {"function": {"name": name, "arguments": ""}}] + [{"function": {"arguments": p}} for p in pieces]

    def envelope(self, kind):
        fingerprint = "fp_ollama" if "truncates" in self.quirks else "fp_scripted"
        return {
            "id": "chatcmpl-1",
            "object": kind,
            "created": 1,
            "model": "scripted",
            "system_fingerprint": fingerprint,
        }


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.owner.connections += 1
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        names = self.server.owner.models or ["scripted"]
        self._send(Raw(200, {"object": "list", "data": [{"id": name, "object": "model"} for name in names]}))

    def do_POST(self):
        server = self.server.owner
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if server.closed.is_set():
            return self._drop()
        if self.path.partition("?")[0] != "/v1/chat/completions":
            return self._send(Raw(404, "404 page not found"))
        turn = server.step(body, self.headers.get("Authorization", ""))
        if isinstance(turn, Raw):
            return self._send(turn)
        message, finish, usage = server.completion(turn, body)
        if body.get("stream") and "never_streams" not in server.quirks:
            return self._stream(turn, server.chunks(message, finish, usage, body))
        self._hold(turn)
        choices = [{"index": 0, "message": message, "finish_reason": finish}]
        usage = None if "no_usage" in server.quirks else usage
        return self._send(Raw(200, server.envelope("chat.completion") | {"choices": choices, "usage": usage}))

    def _stream(self, turn, chunks):
        quirks = self.server.owner.quirks
        form = ": keep-alive\r\n\r\ndata:{}\r\n\r\n" if "noise" in quirks else "data: {}\n\n"
        data = [json.dumps(chunk) for chunk in chunks] + ([] if "no_done" in quirks else ["[DONE]"])
        events = [form.format(item).encode() for item in data][: turn.break_after]
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self._write(events[: turn.wait_after])
        self._hold(turn)
        self._write(events[turn.wait_after :])
        if turn.break_after is None:
            self.wfile.write(b"0\r\n\r\n")
        else:
            self._drop()

    def _write(self, events):
        if data := b"".join(events):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def _hold(self, turn):
        while turn.wait and not turn.wait.wait(0.02) and not self.server.owner.closed.is_set():
            pass

    def _drop(self):
        self.close_connection = True
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)

    def _send(self, raw):
        text = isinstance(raw.body, str)
        data = (raw.body if text else json.dumps(raw.body)).encode()
        self.send_response(raw.status)
        headers = {"Content-Type": "text/plain" if text else "application/json", "Content-Length": len(data)}
        for name, value in (headers | raw.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def _pieces(text, size=5):
    return [text[start : start + size] for start in range(0, len(text), size)]


def _prompt_tokens(body):
    return len(json.dumps([body["messages"], body.get("tools")], separators=(",", ":"))) // CHARACTERS_PER_TOKEN


def _signature(name):
    return {"google": {"thought_signature": f"signed {name}"}}


def _history_fault(messages, signed):
    waiting, seen = set(), set()
    for place, message in enumerate(messages):
        if message["role"] == "tool":
            if message["tool_call_id"] not in waiting:
                return "A message with role 'tool' must answer a preceding call."
            waiting.remove(message["tool_call_id"])
            continue
        if waiting:
            break
        if message["role"] == "system" and place:
            return "The system message must be at the beginning."
        if not message.get("content") and not message.get("tool_calls"):
            return "A message must not be empty."
        for made in message.get("tool_calls") or ():
            name = made["function"]["name"]
            if not made["id"] or made["id"] in seen:
                return "Call ids must be present and unique."
            if not re.fullmatch(r"[\w-]{1,64}", name, re.ASCII):
                return "A call's name does not match the pattern."
            if signed and made.get("extra_content") != _signature(name):
                return "Function call is missing a thought_signature."
            try:
                dict(**json.loads(made["function"]["arguments"]))
            except (ValueError, TypeError):
                return "A call's arguments must be a JSON object."
            waiting.add(made["id"])
            seen.add(made["id"])
    return "Every call must be followed by its result." if waiting else None
