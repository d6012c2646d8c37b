"""Where the programs under test are, and the environment that they run in."""

import os
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PUBLISHED = Path(os.environ.get("CHAFFER_PUBLISHED_DATA", ROOT.parent / "shared" / "data"))
BUILD = Path(os.environ.get("CHAFFER_BUILD", ROOT / ".dev" / "check")).resolve()

# The sanitizers' usual 1 is one of chaffer-cli's own statuses.
SANITIZER_STATUS = 86

# Only a hung program gets this far; nothing is asserted about speed.
PATIENCE_SECONDS = float(os.environ.get("CHAFFER_PATIENCE", 120))


_CONFIGURATION = tempfile.TemporaryDirectory(prefix="chaffer-test-")


def is_personal(name):
    """Whether a variable sets the user's language or leads to their keys or keyring."""
    starts = ("LC_", "LANG", "DBUS_", "GNOME_KEYRING_", "SECRET_", "XDG_RUNTIME_DIR")
    return name.startswith(starts) or name.endswith("_API_KEY")


def environment(**changes):
    """The caller's environment, with sanitizers made strict and nothing personal in it."""
    inherited = {name: value for name, value in os.environ.items() if not is_personal(name)}
    suppressions = Path(__file__).with_name("leaks.supp")
    return {
        **inherited,
        "XDG_CONFIG_HOME": _CONFIGURATION.name,
        "LC_ALL": "C.UTF-8",
        "G_SLICE": "always-malloc",
        "G_DEBUG": "fatal-criticals",
        "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
        "UBSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}:print_stacktrace=1",
        "LSAN_OPTIONS": f'suppressions="{suppressions}":print_suppressions=0',
        **changes,
    }
