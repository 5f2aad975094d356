"""Prints what Harbor and Inspect Scout see in an ATIF export of one episode."""

import asyncio
import base64
import hashlib
import json
import sys
from pathlib import Path

from harbor.utils.trajectory_validator import TrajectoryValidator
from inspect_scout import Transcript
from inspect_scout.sources import atif


def describe(transcript: Transcript) -> dict[str, object]:
    parts = [part for each in transcript.messages if isinstance(each.content, list) for part in each.content]
    images = [base64.b64decode(part.image.split(",")[1]) for part in parts if part.type == "image"]
    calls = [
        call for each in transcript.messages if each.role == "assistant" for call in each.tool_calls or []
    ]
    return {
        "roles": [each.role for each in transcript.messages],
        "calls": [call.function for call in calls],
        "images": [hashlib.sha256(image).hexdigest() for image in images],
        "requests": [
            {"model": event.model, **event.output.usage.model_dump()}
            for event in transcript.events
            if event.event == "model"
        ],
        "tokens": transcript.total_tokens,
    }


async def read(folder: Path) -> dict[str, object]:
    [path] = folder.glob("*/trajectory.json")
    validator = TrajectoryValidator()
    validator.validate(path)
    [transcript] = [each async for each in atif(folder)]
    return {"errors": validator.get_errors(), **describe(transcript)}


print(json.dumps([asyncio.run(read(Path(folder))) for folder in sys.argv[1:]]))
