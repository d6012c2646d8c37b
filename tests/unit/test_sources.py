"""Rules about the source tree itself."""

import re

from support.programs import ROOT

LAYERS = [
    "core",
    "learn",
    "llm",
    "games",
    "store",
    "run",
    "scoring",
    "analysis",
    "charts",
    "paper",
    "cli",
    "app",
]
LIBRARY_OWNERS = {"gtk/": "app", "adwaita": "app", "curl/": "llm", "sqlite3": "store"}


def test_includes_point_down_and_each_library_stays_in_its_layer():
    for path in (ROOT / "src").rglob("*.[ch]"):
        layer = path.relative_to(ROOT / "src").parts[0]
        for name in re.findall(r'#include [<"](.*)[>"]', path.read_text()):
            folder = name.split("/")[0]
            if folder in LAYERS:
                assert LAYERS.index(folder) <= LAYERS.index(layer), (path, name)
                assert folder != "games" or layer == "games", (path, name)
            for library, owner in LIBRARY_OWNERS.items():
                assert not name.startswith(library) or layer == owner, (path, name)


def test_every_file_with_text_for_users_is_listed_for_translators():
    paths = [*(ROOT / "src").rglob("*.[ch]"), *(ROOT / "ui").glob("*.ui")]
    marked = re.compile(r"\b(N?_|ngettext)\(|translatable")
    expected = {str(path.relative_to(ROOT)) for path in paths if marked.search(path.read_text())}
    assert set((ROOT / "po" / "POTFILES").read_text().split()) == expected
