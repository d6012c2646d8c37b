"""How long the window's main loop keeps a caller waiting while it runs and shows many games."""

import os
import sqlite3
import subprocess
import time
from contextlib import closing

from gi.repository import Gio, GLib
from support.desktop import Desktop, wait_for

NAME, OBJECT = "org.chaffer.Chaffer", "/org/chaffer/Chaffer"
PING_SECONDS = 0.002


def ping(bus):
    """GTK answers this call from its main loop. Returns how long that took."""
    began = time.perf_counter()
    bus.call_sync(NAME, OBJECT, "org.gtk.Actions", "List", None, None, 0, -1, None)
    return time.perf_counter() - began


def answers(bus):
    try:
        return ping(bus)
    except GLib.Error:
        return None


def watch(bus, keys, is_over):
    """Presses a key every half second, and pings until `is_over(seconds)`."""
    began, waits, presses = time.perf_counter(), [], []
    while not is_over(elapsed := time.perf_counter() - began):
        if len(presses) < len(keys) and elapsed >= 0.5 * len(presses):
            presses.append(subprocess.Popen(["xdotool", "key", keys[len(presses)]]))
        waits.append(ping(bus))
        time.sleep(PING_SECONDS)
    for press in presses:
        press.wait()
    return elapsed, waits


def measure_window(program, project, games):
    """Extends the project's experiment to `games`. Gives (phase, seconds, waits) for each."""
    with closing(sqlite3.connect(project)) as database, database:
        database.execute(
            "UPDATE experiments SET draft = json_set(design, '$.replications', "
            "? / (SELECT count(*) FROM conditions))",
            (games,),
        )
    home = project.resolve().parent
    desktop = Desktop(home / "desktop")
    settings = {"GSK_RENDERER": "cairo", "GDK_DEBUG": "gl-disable", "GTK_A11Y": "none"}
    settings |= {"HOME": str(home), "GSETTINGS_BACKEND": "memory"}
    window = subprocess.Popen([program, project], env={**os.environ, **settings})
    try:
        bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        bus.set_exit_on_close(False)
        wait_for(lambda: answers(bus), "the window")
        subprocess.run(["xdotool", "sleep", "1.5", "mousemove", "100", "500"], check=True)
        with closing(sqlite3.connect(project)) as database:

            def has_finished(_):
                [(finished,)] = database.execute("SELECT sum(finished) FROM conditions")
                return finished == games

            running = "Running", *watch(bus, ["ctrl+r"], has_finished)
        pages = ["alt+3", "alt+4", "alt+1", "alt+2"] * 2
        return running, ("Paging", *watch(bus, pages, lambda seconds: seconds > 5))
    finally:
        window.terminate()
        window.wait()
        desktop.close()
