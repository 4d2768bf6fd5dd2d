#!/usr/bin/env python3
"""Measures what idle phones cost an ntfy that runs relay/server.yml on loopback, and prints a table.

It needs Linux, ntfy on the PATH, and a limit of open files above the largest number of phones.
"""

import argparse
import base64
import http.client
import ipaddress
import os
import random
import resource
import secrets
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

CONFIGURATION = Path(__file__).resolve().parents[1] / "relay" / "server.yml"
LOOPBACK = "127.0.0.1"
# So many phones share an address. Each reads one topic fewer than that, which are those of two contacts.
HOUSEHOLD = 5
# A range that is set aside for benchmarks. These addresses appear only in the header that a proxy would add.
FIRST_ADDRESS = ipaddress.IPv4Address("198.18.0.1")
KEEPALIVE_SECONDS = 45
MESSAGES = 200
MESSAGE_BYTES = 512
PATIENCE_SECONDS = 60


class Phone:
    """One open stream."""

    def __init__(self, port: int, number: int) -> None:
        self.port = port
        self.address = str(FIRST_ADDRESS + number // HOUSEHOLD)
        self.topics = [secrets.token_urlsafe(16) for _ in range(HOUSEHOLD - 1)]
        self.stream = socket.create_connection((LOOPBACK, port), PATIENCE_SECONDS)
        request = f"GET /{','.join(self.topics)}/json?since=all HTTP/1.1"
        self.stream.sendall(f"{request}\r\nHost: {LOOPBACK}\r\nX-Forwarded-For: {self.address}\r\n\r\n".encode())
        self.read_until(b'"event":"open"')

    def close(self) -> None:
        self.stream.close()

    def read_until(self, wanted: bytes) -> None:
        received = b""
        while wanted not in received:
            piece = self.stream.recv(65536)
            received += piece
            if not piece or received.startswith((b"HTTP/1.1 4", b"HTTP/1.1 5")):
                raise SystemExit(f"The relay refused or ended a stream: {received!r}")

    def time_message(self) -> float:
        """The milliseconds from connecting for a post until this stream has the message."""
        text = base64.urlsafe_b64encode(secrets.token_bytes(MESSAGE_BYTES))
        start = time.perf_counter()
        with closing(http.client.HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE_SECONDS)) as post:
            post.request("POST", f"/{random.choice(self.topics)}", text, {"X-Forwarded-For": self.address})
            self.read_until(text)
            elapsed = time.perf_counter() - start
            post.getresponse().read()
        return 1000 * elapsed


@contextmanager
def relay() -> Iterator[tuple[int, int]]:
    """Runs a new server, and gives its process id and port."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        overrides = {"NTFY_LISTEN_HTTP": f"{LOOPBACK}:{port}", "NTFY_CACHE_FILE": f"{folder}/cache.db"}
        with subprocess.Popen(["ntfy", "serve", "--config", CONFIGURATION], env=os.environ | overrides) as server:
            try:
                while not is_listening(port):
                    if server.poll() is not None:
                        raise SystemExit("ntfy did not start.")
                    time.sleep(0.05)
                yield server.pid, port
            finally:
                server.kill()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(count: int) -> str:
    with relay() as (pid, port), ExitStack() as streams:
        phones = [streams.enter_context(closing(Phone(port, number))) for number in range(count)]
        before = processor_seconds(pid)
        time.sleep(KEEPALIVE_SECONDS)
        load = (processor_seconds(pid) - before) / KEEPALIVE_SECONDS
        for phone in phones:
            phone.read_until(b'"event":"keepalive"')
        delays = [phone.time_message() for phone in random.choices(phones, k=MESSAGES)]
        median, worst = statistics.median(delays), max(delays)
        return f"| {count:,} | {peak_megabytes(pid):,.0f} MB | {load:.1%} | {median:.1f} ms | {worst:.0f} ms |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("phones", type=int, nargs="+", help="how many, for each row")
    counts = parser.parse_args().phones
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    if not all(0 < count <= most_files - 100 for count in counts):
        parser.error(f"the limit of open files allows from 1 to {most_files - 100} phones")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print("| Phones | Peak memory | Of one core, idle | Median delay | Worst delay |\n|---|---|---|---|---|")
    for count in counts:
        print(measure(count), flush=True)


if __name__ == "__main__":
    main()
