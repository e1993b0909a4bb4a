"""`everloom serve` in a process that starts in a moment, as it is forked from one that has done the importing."""

import multiprocessing
import os
import sys
from contextlib import redirect_stdout

from everloom.cli import main
from everloom.installed import library
from tests.support.servers import HOST_KEY, Reachable

library()
_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload([__name__, "everloom.store.postgres"])


def _serve(arguments, pipe):
    os.environ["EVERLOOM_HOST_KEY"] = HOST_KEY
    with os.fdopen(pipe.fileno(), "w", closefd=False) as out, redirect_stdout(out):
        sys.exit(main(arguments))


class ForkedServer(Reachable):
    def __init__(self, folder, *options, rate=0):
        self.folder, self.port = folder, 0
        self._arguments = ["serve", "--data", str(folder), "--no-browser", "--rate-limit", str(rate), *options]
        self.start()

    def start(self):
        self._output, theirs = _processes.Pipe(duplex=False)
        self.process = _processes.Process(target=_serve, args=([*self._arguments, "--port", str(self.port)], theirs))
        self.process.start()
        theirs.close()
        with os.fdopen(self._output.fileno(), closefd=False) as lines:
            link = next(line for line in lines if "/unlock" in line)
        self.port = int(link.partition("/unlock")[0].rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.join()
        self._output.close()
