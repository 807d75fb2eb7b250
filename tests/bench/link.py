"""Playback through a real OpenSSH server and client, with a throttling relay between them."""
import queue
import shlex
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager

from screen import Screen


def carry(source, sink, bytes_a_second, delay):
    """Takes all that is offered at once, as a network's buffers do, and hands it on at the link's pace."""
    waiting = queue.Queue()

    def deliver():
        for due, data in iter(waiting.get, None):
            time.sleep(max(due - time.perf_counter(), 0))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)

    threading.Thread(target=quietly, args=[deliver], daemon=True).start()
    free_at = 0
    try:
        while data := source.recv(512):
            free_at = max(free_at, time.perf_counter()) + len(data) / bytes_a_second
            waiting.put((free_at + delay, data))
    finally:
        waiting.put(None)


def quietly(function, *arguments):
    try:
        function(*arguments)
    except OSError:  # the other end has gone
        pass


def relay(listener, port, bytes_a_second, round_trip):
    client = listener.accept()[0]
    server = socket.create_connection(("127.0.0.1", port))
    for source, sink in ((client, server), (server, client)):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        threading.Thread(
            target=quietly, args=[carry, source, sink, bytes_a_second, round_trip / 2], daemon=True
        ).start()


@contextmanager
def ssh_server(folder):
    """Gives its port. It has keys of its own, and listens only on 127.0.0.1."""
    folder.mkdir()
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\n"
        "PidFile none\nStrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\nUsePAM yes\n"
    )
    command = [shutil.which("sshd") or "/usr/sbin/sshd", "-D", "-e", "-f", folder / "config"]
    complaint = subprocess.run([*command, "-t"], capture_output=True, text=True).stderr
    if "privilege separation directory" in complaint:  # only root's sshd needs it, and its place is compiled in
        subprocess.run(["mkdir", "-p", complaint.split()[-1]], check=True)
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        try:
            while b"listening" not in (line := server.stderr.readline()):
                if not line:
                    raise RuntimeError("sshd did not start")
            yield port
        finally:
            server.terminate()


@contextmanager
def remote(command, scratch, bytes_a_second, round_trip):
    """A Screen on a command that runs at the far end of the link."""
    folder = scratch / f"ssh{time.monotonic_ns()}"
    with ssh_server(folder) as port, socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=quietly, args=[relay, listener, port, bytes_a_second, round_trip], daemon=True).start()
        (folder / "known").write_text("bench " + (folder / "host.pub").read_text())
        options = [
            f"UserKnownHostsFile={folder}/known",
            "HostKeyAlias=bench",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
            "BatchMode=yes",
        ]
        line = shlex.join(
            ["env", *(f"{name}={value}" for name, value in Screen.environment(scratch).items()), *map(str, command)]
        )
        with Screen(
            [
                "ssh",
                "-tt",
                "-F",
                "/dev/null",
                "-i",
                folder / "user",
                *(f"-o{option}" for option in options),
                "-p",
                listener.getsockname()[1],
                "127.0.0.1",
                line,
            ],
            scratch,
        ) as screen:
            yield screen


def play(inputs, bytes_a_second, round_trip, style):
    """A count shows in the top line as "N times", and does not stop playback."""
    with remote(
        [inputs.program, inputs.large, "--clip", inputs.clip], inputs.scratch, bytes_a_second, round_trip
    ) as screen:
        screen.until(b" fps")
        screen.send(f":style {style}; loop on; play\r")
        screen.frames_for(3)
        rate = len(screen.frames_for(5)) / 5
        delays = []
        for i in range(20):
            start = time.perf_counter()
            screen.send("7")
            screen.until(b"times")
            delays.append(time.perf_counter() - start - round_trip)
            screen.send("j")
            screen.frames_for(0.9 + i * 0.017)
        return rate, max(delays) * 1000


def measure(inputs):
    for style in ("ascii", "blocks"):
        rate, delay = play(inputs, 8000, 0.1, style)
        yield (
            f"Playback over SSH at 64 kbit/s and 100 ms, style {style}",
            f"{rate:.1f} frames a second; slowest key {delay:.0f} ms beyond the round trip",
            "3; 300 ms",
            rate >= 3 and delay <= 300,
        )
    rate, delay = play(inputs, 2.5e6, 0.3, "blocks")
    yield (
        "The same at 20 Mbit/s and 300 ms, style blocks",
        f"{rate:.1f} frames a second; slowest key {delay:.0f} ms",
        "15; 300 ms",
        rate >= 15 and delay <= 300,
    )
