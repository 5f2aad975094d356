from .manifest import Content, Json, Manifest
from .paths import importance, printable

MAX_DIFFERENCES = 10_000


def compare(earlier: Manifest, later: Manifest) -> Json:
    def differs(path: str) -> bool:
        old, new = earlier.statuses.get(path), later.statuses.get(path)
        if old is None:
            return not earlier.hides(path)
        return old != new or earlier.contents.get(path) != later.contents.get(path)

    paths = list(filter(differs, earlier.statuses.keys() | later.statuses.keys()))
    # New files go last, or a flood of them could hide a deletion.
    paths.sort(key=lambda path: (path not in earlier.statuses, importance(path)))
    gaps = list(later.gaps)
    if len(paths) > MAX_DIFFERENCES:
        gaps.append(f"{len(paths)} paths changed at once, and only {MAX_DIFFERENCES} were compared")
    before: Json = {}
    after: Json = {}
    text_left = 2**21
    for path in paths[:MAX_DIFFERENCES]:
        for side, manifest in ((before, earlier), (after, later)):
            if path in manifest.statuses:
                text_left -= len(manifest.contents.get(path, Content()).text or "")
                side[printable(path)] = manifest.describe(path, with_text=text_left >= 0)
    return {"before": before, "after": after, "gaps": gaps}
