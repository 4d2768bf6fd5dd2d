#!/usr/bin/env python3
"""Installs an APK on the running emulator, and goes through its first run as an owner who allows everything.

It works from outside, by adb alone, so it can test the very APK that is published. An instrumented test cannot: it
needs classes that R8 removes. The emulator must be in English, run Android 13 or later, and not have the app yet.
"""

import argparse
import re
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

APP = "org.thereabouts.app"
ACTIVITY = f"{APP}/.MainActivity"
SERVICE = f"{APP}/org.thereabouts.android.logging.LoggingService"

APP_BUTTONS = {"Get started", "Continue", "Finish"}
# No relay is chosen in advance. With this choice the app calls no server.
NO_RELAY = "No relay"
UNFOLDS_NO_RELAY = "Advanced"
# The system's buttons are found by their ids, because their words change between versions of Android.
SYSTEM_BUTTONS = {
    "permission_allow_foreground_only_button",
    "permission_allow_button",
    # This is "Allow" in the prompt for the battery exemption.
    "button1",
    # A slow emulator often asks whether to wait for its own launcher.
    "aerr_wait",
}
ALL_THE_TIME = "allow_always_radio_button"

PATIENCE_SECONDS = 300
STEP_SECONDS = 2
LOGGING_SECONDS = 20


class Failure(Exception):
    """The app did not do what an owner would expect."""


@dataclass(frozen=True)
class Element:
    """Something on the screen."""

    package: str
    id: str
    label: str
    is_checked: bool
    x: int
    y: int


def adb_bytes(*arguments: str) -> bytes:
    # With -e, adb talks only to an emulator, and never to a phone that happens to be plugged in.
    return subprocess.run(["adb", "-e", *arguments], capture_output=True, check=True, timeout=180).stdout


def adb(*arguments: str) -> str:
    return adb_bytes(*arguments).decode(errors="replace")


def describe_screen() -> str:
    return adb("exec-out", "uiautomator", "dump", "/dev/tty")


def read_screen() -> list[Element]:
    """What can be seen. That is nothing while the screen is moving, since uiautomator then gives up."""
    hierarchy = re.search(r"<hierarchy.*</hierarchy>", describe_screen(), re.DOTALL)
    if not hierarchy:
        return []
    elements = []
    for node in ElementTree.fromstring(hierarchy[0]).iter("node"):
        left, top, right, bottom = map(int, re.findall(r"-?\d+", node.attrib["bounds"]))
        if left < right and top < bottom:
            element = Element(
                package=node.get("package", ""),
                id=node.get("resource-id", "").rpartition("/")[2],
                # A WebView gives some of its text as a description.
                label=(node.get("text") or node.get("content-desc", "")).strip(),
                is_checked=node.get("checked") == "true",
                x=(left + right) // 2,
                y=(top + bottom) // 2,
            )
            elements.append(element)
    return elements


def tap(element: Element) -> None:
    print(f"Tapping {element.label or element.id}", flush=True)
    adb("shell", "input", "tap", str(element.x), str(element.y))


def is_way_on(element: Element) -> bool:
    if element.package == APP:
        return element.label in APP_BUTTONS
    return element.id in SYSTEM_BUTTONS or element.id == ALL_THE_TIME


def take_step(screen: list[Element]) -> None:
    if choice := next((it for it in screen if it.package == APP and it.label.startswith(NO_RELAY)), None):
        tap(choice)
    elif fold := next((it for it in screen if it.package == APP and it.label == UNFOLDS_NO_RELAY), None):
        tap(fold)
        return
    button = next(filter(is_way_on, screen), None)
    if button and button.id == ALL_THE_TIME and button.is_checked:
        # "All the time" is chosen on a page of the system's settings, which does not close by itself.
        adb("shell", "input", "keyevent", "KEYCODE_BACK")
    elif button:
        tap(button)
    elif screen and screen[0].package == APP:
        # The button may be further down. The first element is the whole window.
        x, y = screen[0].x, screen[0].y
        adb("shell", "input", "swipe", str(x), str(y * 3 // 2), str(x), str(y // 2))


def shows(screen: list[Element], label: str) -> bool:
    return any(element.package == APP and element.label == label for element in screen)


def reach_today() -> bool:
    screen = read_screen()
    if shows(screen, "Today"):
        return True
    # The next page shows for a moment between two prompts, and a tap meant for it could land on "Don't allow".
    if screen == read_screen():
        take_step(screen)
    return False


def check_for_crash() -> None:
    """Fails on an uncaught exception, a crash in native code, or a main thread that has hung."""
    crashes = adb("logcat", "-d", "-b", "crash")
    if APP in crashes:
        raise Failure(f"The app crashed.\n{crashes}")
    if hang := re.search(rf"am_anr.*{re.escape(APP)}.*", adb("logcat", "-d", "-b", "events")):
        raise Failure(f"The app stopped responding.\n{hang[0]}")


def wait_for(what: str, has_happened: Callable[[], bool]) -> None:
    print(f"Waiting for {what}", flush=True)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        check_for_crash()
        if has_happened():
            return
        time.sleep(STEP_SECONDS)
    raise Failure(f"Gave up waiting for {what}.")


def may_log_when_closed() -> bool:
    return "ACCESS_BACKGROUND_LOCATION: granted=true" in adb("shell", "dumpsys", "package", APP)


def is_logging() -> bool:
    return "isForeground=true" in adb("shell", "dumpsys", "activity", "services", SERVICE)


def has_notification() -> bool:
    return f"|{APP}|" in adb("shell", "cmd", "notification", "list")


def first_run(apk: Path) -> None:
    adb("shell", "cmd", "location", "set-location-enabled", "true")
    adb("install", str(apk))
    adb("shell", "am", "start", "-n", ACTIVITY)

    wait_for("the first run to end on Today", reach_today)
    wait_for("the permission for location at all times", may_log_when_closed)
    wait_for("the logging service", is_logging)
    wait_for("its notification", has_notification)

    # Recording a fix runs more of the shrunk code. The emulator takes the longitude first.
    for _ in range(LOGGING_SECONDS // STEP_SECONDS):
        adb("emu", "geo", "fix", "13.405", "52.52")
        time.sleep(STEP_SECONDS)
    check_for_crash()
    if not is_logging():
        raise Failure("The logging service stopped by itself.")


def save_evidence(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "logcat.txt").write_bytes(adb_bytes("logcat", "-d", "-b", "all"))
    (folder / "screen.png").write_bytes(adb_bytes("exec-out", "screencap", "-p"))
    (folder / "screen.xml").write_text(describe_screen(), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apk", type=Path, help="a signed APK")
    parser.add_argument("evidence", type=Path, help="a folder for the system's log and the last screen")
    arguments = parser.parse_args()
    try:
        try:
            first_run(arguments.apk)
        finally:
            save_evidence(arguments.evidence)
    except Failure as failure:
        sys.exit(f"error: {failure}")
    except subprocess.CalledProcessError as failure:
        sys.exit(f"error: {' '.join(failure.cmd)} failed.\n{failure.stderr.decode(errors='replace')}")
    print("The first run ended on Today, and the app is logging.")


if __name__ == "__main__":
    main()
