"""A terminal that draws nothing. It answers status requests, which also mark the ends of frames."""
import fcntl
import os
import pty
import select
import signal
import struct
import termios
import time

REQUEST, REPLY = b"\033[5n", b"\033[0n"


class Screen:
    def __init__(self, command, scratch, size=(120, 40)):
        self.pending = b""
        self.started = time.perf_counter()
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
            os.execvpe(command[0], list(map(str, command)), {**os.environ, **self.environment(scratch)})

    @staticmethod
    def environment(scratch):
        home = f"{scratch}/home{time.monotonic_ns()}"
        return {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "XDG_CONFIG_HOME": home, "XDG_STATE_HOME": home}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        os.close(self.fd)

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def frame(self, patience=20):
        """The next frame's bytes; None if none ends in time."""
        deadline = time.perf_counter() + patience
        while REQUEST not in self.pending:
            if not select.select([self.fd], [], [], max(deadline - time.perf_counter(), 0))[0]:
                return None
            self.pending += os.read(self.fd, 1 << 16)
        frame, self.pending = self.pending.split(REQUEST, 1)
        os.write(self.fd, REPLY)
        return frame + REQUEST

    def until(self, text):
        deadline = time.perf_counter() + 20
        while text not in (self.frame() or b""):
            if time.perf_counter() > deadline:
                raise RuntimeError(f"the screen never showed {text}")

    def settle(self, quiet=0.3):
        """All that comes until it has been quiet."""
        return b"".join(iter(lambda: self.frame(quiet), None))

    def frames_for(self, seconds):
        deadline = time.perf_counter() + seconds
        return list(
            iter(lambda: self.frame(deadline - time.perf_counter()) if time.perf_counter() < deadline else None, None)
        )

    def read_without_answering(self, seconds):
        deadline = time.perf_counter() + seconds
        while (
            select.select([self.fd], [], [], max(deadline - time.perf_counter(), 0))[0]
            and time.perf_counter() < deadline
        ):
            self.pending += os.read(self.fd, 1 << 16)
        return self.pending

    def ends_within(self, seconds):
        try:
            self.settle(seconds)
        except OSError:  # the terminal has been closed
            return True
        return False

    def scheduling(self):
        """Seconds on a processor, and how often it has been put on one."""
        fields = open(f"/proc/{self.pid}/schedstat").read().split()
        return int(fields[0]) / 1e9, int(fields[2])
