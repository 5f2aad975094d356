"""The program. It takes its settings as JSON, or `rehearse` to fill a new installation's caches."""

import importlib
import json
import sys
from pathlib import Path

# In isolated mode Python does not look beside a script, and this folder may not be written to.
sys.path.append(str(Path(__file__).parent.parent))
sys.dont_write_bytecode = True

if sys.argv[1] == "rehearse":
    importlib.import_module("confined.rehearse").rehearse()
else:
    importlib.import_module("confined.serve").serve(**json.loads(sys.argv[1]))
