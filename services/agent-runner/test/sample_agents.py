import json
import sys


class CountingAgent:
    """Has the shape of OSWorld's agents, and says what it was given."""

    def __init__(self, name):
        self.name = name

    def reset(self):
        self.steps = 0

    def predict(self, instruction, obs):
        self.steps += 1
        seen = f"{obs['screenshot'][1:4].decode()} {obs['accessibility_tree']}"
        actions = ["one()", {"action_type": "tool_use", "command": "two()"}, {"action_type": "DONE"}]
        return f"{self.name} {self.steps}: {instruction} {seen}", actions


class EchoAgent:
    """Gives back the JSON in its instruction."""

    def reset(self, runtime_logger):
        runtime_logger.info("Ready")

    def predict(self, instruction, obs):
        if instruction == "exit":
            sys.exit(3)
        return json.loads(instruction)


class KeylessAgent:
    def __init__(self):
        sys.exit("No key is set")


class OtherAgent:
    def predict(self, obs):
        return "", []
