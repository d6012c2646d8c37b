"""How long the window's main loop keeps a caller waiting while it runs and shows many games."""

import os
import sqlite3
import statistics
import subprocess
import time
from contextlib import closing

from gi.repository import Gio, GLib
from support.desktop import Desktop, wait_for

NAME, OBJECT = "org.chaffer.Chaffer", "/org/chaffer/Chaffer"
PING_SECONDS = 0.002
# Places in the window, at its first size.
LARGE_ROW, SMALL_ROW, NEW_CHART = (100, 80), (100, 135), (1100, 80)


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


def time_click(bus, log, place, *messages):
    """For each of the window's debug messages: the seconds from a click to it, and the waits."""
    subprocess.run(["xdotool", "mousemove", *map(str, place), "sleep", "1", "mousedown", "1"])
    log.read()
    began, text, waits, timings = time.perf_counter(), "", [], []
    with subprocess.Popen(["xdotool", "mouseup", "1"]):
        for message in messages:
            while message not in (text := text + log.read()):
                assert time.perf_counter() - began < 120, f"gave up waiting for {message!r}"
                waits.append(ping(bus))
                time.sleep(PING_SECONDS)
            timings.append((time.perf_counter() - began, waits.copy()))
    return timings


def open_results(bus, log):
    """The window keeps nothing of an experiment that it has left."""
    subprocess.run(["xdotool", "key", "alt+3", "sleep", "10"], check=True)
    time_click(bus, log, SMALL_ROW, "report read")
    chart, summary = time_click(bus, log, LARGE_ROW, "chart painted", "report read")
    [built] = time_click(bus, log, NEW_CHART, "chart painted")
    return ("First chart", *chart), ("Whole summary", *summary), ("New Chart", *built)


def environment(home):
    settings = {"GSK_RENDERER": "cairo", "GDK_DEBUG": "gl-disable", "GTK_A11Y": "none"}
    settings |= {"HOME": str(home), "GSETTINGS_BACKEND": "memory", "G_MESSAGES_DEBUG": "all"}
    return os.environ | settings


def time_start(command, home, *messages):
    """The seconds from starting the program to each of its debug messages."""
    began, times = time.perf_counter(), {}
    with subprocess.Popen(command, env=environment(home), stdout=subprocess.PIPE) as window:
        while len(times) < len(messages) and (line := window.stdout.readline().decode()):
            for message in messages:
                if message in line:
                    times.setdefault(message, time.perf_counter() - began)
        window.terminate()
        window.communicate()
    return [times[message] for message in messages]


def measure_opening(program, project):
    home = project.resolve().parent
    with closing(Desktop(home / "desktop")):
        bare = [time_start([program], home, "first frame") for _ in range(5)]
        messages = "project shown", "chart painted"
        opened = [time_start([program, project], home, *messages) for _ in range(5)]
    names = "To the first frame", "To a large project on show", "To its first chart"
    columns = *zip(*bare, strict=True), *zip(*opened, strict=True)
    return list(zip(names, map(statistics.median, columns), strict=True))


def measure_window(program, project, games):
    """Extends the first of two experiments to `games`. Gives (phase, seconds, waits) for each."""
    with closing(sqlite3.connect(project)) as database, database:
        database.execute(
            "UPDATE experiments SET draft = json_set(design, '$.replications', "
            "? / (SELECT count(*) FROM conditions WHERE experiment = 1)) WHERE id = 1",
            (games,),
        )
    home = project.resolve().parent
    desktop = Desktop(home / "desktop")
    with open(home / "window.log", "w") as log:
        window = subprocess.Popen([program, project], env=environment(home), stdout=log)
    try:
        bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        bus.set_exit_on_close(False)
        wait_for(lambda: answers(bus), "the window")
        subprocess.run(["xdotool", "sleep", "1.5", "mousemove", "100", "500"], check=True)
        with closing(sqlite3.connect(project)) as database:

            def has_finished(_):
                [(finished,)] = database.execute(
                    "SELECT sum(finished) FROM conditions WHERE experiment = 1"
                )
                return finished == games

            running = "Running", *watch(bus, ["ctrl+r"], has_finished)
        pages = ["alt+3", "alt+4", "alt+1", "alt+2"] * 2
        paging = "Paging", *watch(bus, pages, lambda seconds: seconds > 5)
        with open(home / "window.log") as log:
            return running, paging, *open_results(bus, log)
    finally:
        window.terminate()
        window.wait()
        desktop.close()
