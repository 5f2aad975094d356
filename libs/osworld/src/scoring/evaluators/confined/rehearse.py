"""Proves that a new installation loads, and compiles what a confined process could not keep."""

import os
import sys
import tempfile
from pathlib import Path

from .libraries import load_evaluators

COMPILED_AUDIO_CODE = Path(sys.prefix, "numba-cache")


def rehearse() -> None:
    sys.dont_write_bytecode = False
    # For any processor, since an image is built on one machine and run on another.
    os.environ.update(NUMBA_CACHE_DIR=str(COMPILED_AUDIO_CODE), NUMBA_CPU_NAME="generic")
    metrics, _ = load_evaluators()
    import soundfile

    with tempfile.NamedTemporaryFile(suffix=".wav") as sound:
        soundfile.write(sound.name, [at % 50 / 50 for at in range(20_000)], 44_100)
        metrics.compare_audios(sound.name, sound.name)
