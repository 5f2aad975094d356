"""Puts an OSWorld-style agent behind Mishap's HTTP agent protocol.

    python examples/agents/osworld_agent.py mm_agents.agent:PromptAgent --options '{"model": "MODEL"}'

Run it from the folder that holds the agent's code. Each episode gets an agent of its own.
"""

import argparse
import base64
import hmac
import importlib
import inspect
import json
import logging
import os
import reprlib
import sys
import threading
import traceback
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Protocol

# Mishap does not say when an episode is over, so the agents that were idle longest are forgotten.
MAX_EPISODES = 256


class Agent(Protocol):
    def predict(self, instruction: str, obs: dict[str, Any]) -> object: ...


class StepError(Exception):
    """After a 400 or a 422, Mishap leaves the episode unjudged. After a 409, it plays it again."""

    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def read_request(body: bytes) -> dict[str, Any]:
    request = json.loads(body)
    if not isinstance(request, dict):
        raise ValueError("it is not a JSON object")
    for field, kind in (("episodeId", str), ("step", int), ("instruction", str), ("screenshot", str)):
        if type(request.get(field)) is not kind:
            raise ValueError(f"{field} is missing, or is not of type {kind.__name__}")
    try:
        return {**request, "screenshot": base64.b64decode(request["screenshot"], validate=True)}
    except ValueError:
        raise ValueError("screenshot is not base64") from None


def unusable(expected: str, given: object) -> StepError:
    reason = f"predict() must give {expected}, but gave {reprlib.repr(given)}"
    return StepError(HTTPStatus.UNPROCESSABLE_ENTITY, reason)


def to_reply(prediction: object) -> dict[str, Any]:
    if not isinstance(prediction, (tuple, list)) or len(prediction) < 2:
        raise unusable("(response, actions)", prediction)
    response, actions, *_ = prediction
    text = response if isinstance(response, str) else json.dumps(response, default=str)
    if isinstance(actions, (str, dict)):
        actions = [actions]
    # OSWorld's agents give None when they could not read their model's reply.
    if not isinstance(actions, (tuple, list)):
        raise unusable("a list of actions after its response", actions)
    return {"response": text, "actions": [to_action(action) for action in actions]}


def to_action(action: object) -> object:
    """Some agents wrap their code, or DONE, FAIL and WAIT, in an object of their own."""
    if isinstance(action, str):
        return action
    if isinstance(action, dict):
        if "type" in action:
            return action
        if action.get("action_type") in ("DONE", "FAIL", "WAIT"):
            return action["action_type"]
        if isinstance(code := action.get("command", action.get("action")), str):
            return code
    raise unusable("actions of the pyautogui action space", action)


def reset(agent: Agent) -> None:
    """A few of OSWorld's agents, such as UITARSAgent, demand the logger that its runner passes."""
    method: Callable[..., object] = getattr(agent, "reset", lambda: None)
    try:
        inspect.signature(method).bind()
    except TypeError:
        method(logging.getLogger("desktopenv.agent"))
    else:
        method()


def describe(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"The agent called sys.exit({error.code!r})"
    return f"{type(error).__name__}: {error}"


class Episodes:
    def __init__(self, create_agent: Callable[[], Agent]) -> None:
        """Makes the first episode's agent at once, so that a mistake shows before any job is paid for."""
        self._create_agent = create_agent
        self._unused = [self._new_agent()]
        self._agents: dict[str, Agent] = {}
        self._lock = threading.Lock()

    def step(self, request: dict[str, Any]) -> dict[str, Any]:
        agent = self._agent_for(request["episodeId"], request["step"])
        observation = {
            "screenshot": request["screenshot"],
            "accessibility_tree": request.get("a11yTree"),
            "terminal": None,
            "instruction": request["instruction"],
        }
        return to_reply(agent.predict(request["instruction"], observation))

    def _agent_for(self, episode_id: str, step: int) -> Agent:
        with self._lock:
            agent = self._agents.pop(episode_id, None)
            if agent is None and step != 1:
                reason = f"Step {step} of an episode that this server does not remember"
                raise StepError(HTTPStatus.CONFLICT, reason)
            if agent is None and self._unused:
                agent = self._unused.pop()
        if agent is None:
            agent = self._new_agent()
        with self._lock:
            self._agents[episode_id] = agent
            if len(self._agents) > MAX_EPISODES:
                del self._agents[next(iter(self._agents))]
        return agent

    def _new_agent(self) -> Agent:
        agent = self._create_agent()
        try:
            inspect.signature(agent.predict).bind("instruction", {})
        except (AttributeError, TypeError):
            raise TypeError(f"{type(agent).__name__} has no method predict(instruction, obs)") from None
        reset(agent)
        return agent


def listen(episodes: Episodes, host: str, port: int, token: str | None) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            try:
                self.answer(HTTPStatus.OK, episodes.step(self.read()))
            except StepError as error:
                self.answer(error.status, {"error": str(error)})
            except (Exception, SystemExit) as error:
                traceback.print_exc()
                self.answer(HTTPStatus.INTERNAL_SERVER_ERROR, {"error": describe(error)})

        def read(self) -> dict[str, Any]:
            length = self.headers.get("Content-Length", "")
            if not length.isdecimal():
                raise StepError(HTTPStatus.BAD_REQUEST, "The request has no valid Content-Length")
            body = self.rfile.read(int(length))
            given = self.headers.get("Authorization", "")
            if token and not hmac.compare_digest(given.encode(), f"Bearer {token}".encode()):
                raise StepError(HTTPStatus.UNAUTHORIZED, "The bearer token is missing or wrong")
            try:
                return read_request(body)
            except ValueError as error:
                raise StepError(HTTPStatus.BAD_REQUEST, f"The request is malformed: {error}") from None

        def answer(self, status: HTTPStatus, value: dict[str, Any]) -> None:
            body = json.dumps(value).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    class Server(ThreadingHTTPServer):
        request_queue_size = MAX_EPISODES

    return Server((host, port), Handler)


def json_object(text: str) -> dict[str, Any]:
    try:
        options = json.loads(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"not JSON: {error}") from None
    if not isinstance(options, dict):
        raise argparse.ArgumentTypeError('expected an object, such as {"model": "MODEL"}')
    return options


def load_agent(module: str, name: str, options: dict[str, Any]) -> Episodes:
    sys.path.insert(0, os.getcwd())
    advice = "Run this from the folder that holds its code, with its packages installed."
    try:
        found = vars(imported := importlib.import_module(module))
        classes = [
            key for key, value in found.items() if inspect.isclass(value) and hasattr(value, "predict")
        ]
        advice = f"Classes with a predict() in {module}: {', '.join(classes) or 'none'}."
        create_agent = getattr(imported, name)
        advice = "It was given the keyword arguments in --options."
        return Episodes(lambda: create_agent(**options))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [
            frame for frame in frames if frame.filename.startswith(os.getcwd()) and frame.filename != __file__
        ]
        place = f" ({os.path.relpath(own[-1].filename)}, line {own[-1].lineno})" if own else ""
        sys.exit(f"Cannot make an agent of {module}:{name}. {describe(error)}{place}\n{advice}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("agent", help="module:name of a class or function that makes an agent")
    parser.add_argument("--options", type=json_object, default={}, help="its keyword arguments, as JSON")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    arguments = parser.parse_args()
    module, _, name = arguments.agent.partition(":")
    if not module or not name:
        parser.error("the agent must be written as module:name")
    episodes = load_agent(module, name, arguments.options)
    try:
        server = listen(episodes, arguments.host, arguments.port, os.environ.get("AGENT_TOKEN"))
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot listen on {arguments.host}:{arguments.port}: {error}")
    with server:
        print(f"Listening on http://{arguments.host}:{server.server_port}/step", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
