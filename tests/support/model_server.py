"""A scriptable model server on 127.0.0.1. The path of a request picks its dialect: OpenAI's chat
completions, Anthropic's Messages or Ollama's own."""

import json
import random
import re
import socket
import struct
import sys
import threading
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from support.programs import PATIENCE_SECONDS

SERVED_MODEL = "test-model-1"
INPUT_TOKENS, OUTPUT_TOKENS = 100, 20
DIALECTS = ("openai", "anthropic", "ollama")  # each is also an `api` that speaks it
MODELS_ON_A_PAGE = 20
VERDICT_FORMATS = '"answer"|ANSWER: |else: yes or no|内容：“是”或“否”'


def dig(value, *keys):
    for key in keys:
        value = (value or {}).get(key)
    return value


class Request:
    def __init__(self, number, path, headers, raw):
        self.number = number  # in order of arrival, from 0
        self.path = path
        self.headers = headers
        self.raw = raw
        self.body = json.loads(raw)
        self.is_embedding = path.endswith(("/embeddings", "/api/embed"))
        texts = [message["content"] for message in self.body.get("messages", ())]
        if self.is_embedding:
            self.dialect = "ollama" if path.endswith("/api/embed") else "openai"
            sampling, schema, texts = {"temperature": None}, None, ["", self.body["input"]]
        elif path.endswith("/messages"):
            self.dialect, sampling = "anthropic", self.body
            schema = dig(self.body, "output_config", "format", "schema")
            texts.insert(0, self.body["system"])
        elif path.endswith("/api/chat"):
            self.dialect, sampling = "ollama", self.body["options"]
            schema = self.body.get("format")
        else:
            self.dialect, sampling = "openai", self.body
            schema = dig(self.body, "response_format", "json_schema", "schema")
        self.system, self.user = texts
        self.prompt = f"{self.system}\n{self.user}"
        self.temperature = sampling["temperature"]
        self.seed = sampling.get("seed", zlib.crc32(raw))  # with none sent, the body stands in
        self.fields = dig(schema, "properties") or {}
        self.is_seller = self.system.startswith(
            ("You are the seller", "你是一头牛的卖方", "你是一辆二手车的卖方")
        )
        self.is_reask = bool(re.search("Your last reply could not be used|上一条回复", self.user))


@dataclass
class Response:
    body: bytes
    status: int = 200
    headers: dict = field(default_factory=dict)
    translations: dict = field(default_factory=dict)  # its body in other dialects than OpenAI's


HANG_UP = Response(b"")  # an orderly close, with nothing said
RESET = Response(b"")  # a TCP reset
SILENCE = Response(b"")  # nothing, until the client hangs up
HALF_A_BODY = Response(b"")  # of a legal reply, whose whole length was promised


def as_json(body, status=200, headers=None, **translations):
    """A Response with any body."""
    others = {dialect: json.dumps(each).encode() for dialect, each in translations.items()}
    return Response(json.dumps(body).encode(), status, headers or {}, others)


def completion(content, finish_reason="stop", model=SERVED_MODEL, refusal=None, reasoning=None):
    """In any dialect. `content` is the model's text, or a dict to be given as JSON."""
    text = json.dumps(content, ensure_ascii=False) if isinstance(content, dict) else content
    message = {"role": "assistant", "content": text, "refusal": refusal}
    blocks = [{"type": "text", "text": refusal or text}] if refusal or text else []
    if reasoning:
        message["reasoning_content"] = reasoning
        blocks.insert(0, {"type": "thinking", "thinking": reasoning, "signature": "signed"})
    stops = {"stop": "end_turn", "length": "max_tokens", "content_filter": "refusal"}
    return as_json(
        {
            "model": model,
            "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
            "usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS},
        },
        anthropic={
            "type": "message",
            "role": "assistant",
            "model": model,
            "content": blocks,
            "stop_reason": "refusal" if refusal else stops.get(finish_reason, finish_reason),
            "usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS},
        },
        ollama={
            "model": model,
            "message": {"role": "assistant", "content": text or "", "thinking": reasoning},
            "done": True,
            "done_reason": finish_reason,
            "prompt_eval_count": INPUT_TOKENS,
            "eval_count": OUTPUT_TOKENS,
        },
    )


def embedding(vector, model=SERVED_MODEL):
    """In OpenAI's dialect or Ollama's."""
    return as_json(
        {
            "model": model,
            "data": [{"object": "embedding", "index": 0, "embedding": vector}],
            "usage": {"prompt_tokens": INPUT_TOKENS, "total_tokens": INPUT_TOKENS},
        },
        ollama={"model": model, "embeddings": [vector], "prompt_eval_count": INPUT_TOKENS},
    )


def vector_of(text):
    chance = random.Random(text)
    return [chance.gauss(0, 1) for _ in range(8)]


def fault(status, message="Something went wrong", kind="server_error", headers=None):
    """In any dialect."""
    error = {"message": message, "type": kind}
    anthropic = {"type": "error", "error": error, "request_id": "req_1"}
    return as_json(
        {"error": error}, status, headers, anthropic=anthropic, ollama={"error": message}
    )


def filled(schema, chance):
    """Any value that `schema` allows. An object's numbers are probabilities that sum to 1."""
    if "enum" in schema:
        return chance.choice(schema["enum"])
    if schema.get("type") != "object":
        return chance.random() if schema.get("type") == "number" else f"text-{chance.random()}."
    members = {key: filled(each, chance) for key, each in schema["properties"].items()}
    numbers = [key for key, value in members.items() if isinstance(value, float)]
    cuts = [0, *sorted(chance.randint(0, 100) for _ in numbers[1:]), 100]
    return members | {key: (cuts[i + 1] - cuts[i]) / 100 for i, key in enumerate(numbers)}


def knows_what_is_said(request, listed):
    """Whether a listener's list has the name that its prompt ends by quoting."""
    return any(name in listed for name in re.findall(r'"[^"\n]+"', request.user)[-1:])


def legal_reply(request):
    """A legal move, as a dict, that depends on nothing but the request's body. With no schema, it
    goes by the built-in prompts."""
    chance = random.Random(request.seed)
    listed = re.findall(r"^- (.+)$", request.user, re.MULTILINE)
    if "answer" in request.fields or re.search(VERDICT_FORMATS, request.system):
        return {"answer": "yes" if knows_what_is_said(request, listed) else "no"}
    is_trade = re.search("cow|牛|used car|二手车", request.system)
    if "name" in request.fields or not (request.fields or is_trade):
        known = request.fields["name"].get("enum") if request.fields else listed
        return {"name": chance.choice(sorted(known)) if known else f"Lamp{request.seed % 10000}"}
    if request.fields and "action" not in request.fields:
        return {key: filled(schema, chance) for key, schema in request.fields.items()}
    draw = chance.random()
    if request.fields:
        may_accept = "accept" in request.fields["action"]["enum"]
    else:
        may_accept = re.search("The standing offer is|对方当前的报价是", request.user)
    action = "walk" if draw < 0.03 else "accept" if may_accept and draw < 0.15 else "offer"
    price = round(chance.uniform(90, 150) if request.is_seller else chance.uniform(50, 110), 2)
    reply = {
        "thought": f"private-{request.seed}.",
        "message": f"public-{request.seed}.",
        "action": action,
        "price": price if action == "offer" else None,
    }
    return {
        key: reply[key] if key in reply else filled(request.fields[key], chance)
        for key in request.fields or reply
    }


def model_list(names, path, headers):
    """Ollama's by its path, and Anthropic's, in pages, by its header."""
    address = urlsplit(path)
    if address.path.endswith("/api/tags"):
        return as_json({"models": [{"name": name, "model": name} for name in names]})
    if not address.path.endswith("/models"):
        return fault(404, "No such path")
    if "anthropic-version" not in headers:
        return as_json({"object": "list", "data": [{"id": name} for name in names]})
    after = parse_qs(address.query).get("after_id")
    rest = names[names.index(after[0]) + 1 :] if after else names
    page = rest[:MODELS_ON_A_PAGE]
    return as_json(
        {
            "data": [{"type": "model", "id": name} for name in page],
            "has_more": len(rest) > len(page),
            "first_id": page[0] if page else None,
            "last_id": page[-1] if page else None,
        }
    )


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        server = self.server
        server.listings.append((self.path, self.headers))
        response = server.respond_to_listing(self.path)
        self.deliver(response or model_list(server.models, self.path, self.headers))

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        raw = self.rfile.read(length)
        if len(raw) < length:  # the client was killed
            self.deliver(HANG_UP)
            return
        request, response = self.server.answer(self, raw)
        if response is HALF_A_BODY:
            self.deliver(completion(legal_reply(request)), request.dialect, halved=True)
        else:
            self.deliver(response, request.dialect)

    def deliver(self, response, dialect=None, halved=False):
        if response is SILENCE:
            self.rfile.read()
        elif response is RESET:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.connection.close()  # else the server would first shut it down in good order
        if any(response is each for each in (HANG_UP, RESET, SILENCE)):
            self.close_connection = True
            return
        body = response.translations.get(dialect, response.body)
        self.send_response_only(response.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if halved else body)
        self.close_connection |= halved

    def log_message(self, *arguments):
        pass


class ModelServer(ThreadingHTTPServer):
    """Serves from its creation until close().

    Set `respond` to script it. It takes a Request and returns a Response, what completion() takes,
    or None for legal_reply() or vector_of(). Each connection has its own thread, so it may sleep.

    A GET lists `models`, unless `respond_to_listing`, given the path, returns a Response.
    """

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.respond = lambda request: None
        self.requests = []
        self.models = ["test-model", "other-model"]
        self.respond_to_listing = lambda path: None
        self.listings = []  # the path and the headers of each GET
        self.held = []
        self.failures = []  # exceptions raised by `respond`
        self._holds = lambda request: False
        self._changed = threading.Condition()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def model(self, **settings):
        """An entry for a design's `models`."""
        return {"api": "openai", "url": self.url, "model": "test-model", **settings}

    def hold(self, predicate=lambda request: True):
        """From now on, the requests that `predicate` picks wait in `held` until release()."""
        with self._changed:
            self._holds = predicate

    def release(self, then_hold=lambda request: False):
        with self._changed:
            self._holds = then_hold
            self.held = []
            self._changed.notify_all()

    def wait_until(self, predicate):
        """For a condition on `requests` or `held`."""
        with self._changed:
            assert self._changed.wait_for(predicate, PATIENCE_SECONDS), "the calls never came"

    def answer(self, handler, raw):
        with self._changed:
            request = Request(len(self.requests), handler.path, handler.headers, raw)
            self.requests.append(request)
            if self._holds(request):
                self.held.append(request)
            self._changed.notify_all()
            self._changed.wait_for(lambda: request not in self.held)
        response = self.respond(request)
        if request.is_embedding and response is None:
            response = embedding(vector_of(request.user))
        if not isinstance(response, Response):
            response = completion(legal_reply(request) if response is None else response)
        return request, response

    def handle_error(self, request, client_address):
        failure = sys.exc_info()[1]
        if not isinstance(failure, ConnectionError):
            self.failures.append(failure)

    def close(self):
        self.release()
        self.shutdown()
        self.server_close()
        if self.failures:
            raise self.failures[0]
