#!/usr/bin/python3 -ISB
"""Stands for the `mini` command, beside its packages. Its arguments come as JSON on standard input."""

import json
import os
import sys
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
config = import_module("minisweagent.config")
defaults = config.builtin_config_dir / "mini.yaml"

notes = Path(os.environ["MSWEA_GLOBAL_CONFIG_DIR"], "notes.md").read_text(encoding="utf-8")
# As a string within the template, so that nothing in the notes is read as Jinja.
template = config.get_config_from_spec(defaults)["agent"]["system_template"]
template += "\n{{ " + json.dumps(notes, ensure_ascii=False) + " }}"

import_module("minisweagent.run.mini").app(
    [f"--config={defaults}", f"--config=agent.system_template={json.dumps(template)}", *json.load(sys.stdin)]
)
