"""An OpenAI-style chat server on 127.0.0.1 whose behaviour a test can script."""

import json
import random
import sys
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.programs import PATIENCE_SECONDS

SERVED_MODEL = "test-model-1"
INPUT_TOKENS, OUTPUT_TOKENS = 100, 20


class Request:
    def __init__(self, number, path, headers, raw):
        self.number = number  # in order of arrival, from 0
        self.path = path
        self.headers = headers
        self.raw = raw
        self.body = json.loads(raw)
        self.seed = self.body["seed"]
        self.system, self.user = (message["content"] for message in self.body["messages"])
        self.prompt = f"{self.system}\n{self.user}"
        self.fields = self.body["response_format"]["json_schema"]["schema"]["properties"]
        self.is_seller = self.system.startswith("You are the seller")
        self.is_reask = "Your last reply could not be used" in self.user


@dataclass
class Response:
    body: bytes
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG_UP = Response(b"")


def completion(content, finish_reason="stop", model=SERVED_MODEL, refusal=None):
    """`content` is the model's text, or a dict to be given as JSON."""
    text = json.dumps(content, ensure_ascii=False) if isinstance(content, dict) else content
    message = {"role": "assistant", "content": text, "refusal": refusal}
    body = {
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS},
    }
    return Response(json.dumps(body).encode())


def fault(status, message="Something went wrong", kind="server_error", headers=None):
    body = {"error": {"message": message, "type": kind}}
    return Response(json.dumps(body).encode(), status, headers or {})


def legal_reply(request):
    """A legal move, as a dict, that depends on nothing but the request's body."""
    chance = random.Random(request.seed)
    if "name" in request.fields:
        known = request.fields["name"].get("enum")
        return {"name": chance.choice(sorted(known)) if known else f"Lamp{request.seed % 10000}"}
    draw = chance.random()
    may_accept = "accept" in request.fields["action"]["enum"]
    action = "walk" if draw < 0.03 else "accept" if may_accept and draw < 0.15 else "offer"
    price = round(chance.uniform(90, 150) if request.is_seller else chance.uniform(50, 110), 2)
    return {
        "thought": f"private-{request.seed}.",
        "message": f"public-{request.seed}.",
        "action": action,
        "price": price if action == "offer" else None,
    }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        raw = self.rfile.read(length)
        # A client that was killed may have sent half a body.
        response = self.server.answer(self, raw) if len(raw) == length else HANG_UP
        if response is HANG_UP:
            self.close_connection = True
            return
        self.send_response(response.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(response.body)))
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(response.body)

    def log_message(self, *arguments):
        pass


class ModelServer(ThreadingHTTPServer):
    """Serves from its creation until close().

    Set `respond` to script it. It takes a Request and returns a Response, what completion() takes,
    or None for legal_reply(). Each connection has its own thread, so it may sleep.
    """

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.respond = lambda request: None
        self.requests = []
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

    def release(self):
        with self._changed:
            self._holds = lambda request: False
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
        if isinstance(response, Response):
            return response
        return completion(legal_reply(request) if response is None else response)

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
