"""Spares a Piper voice's conversion, which takes seconds, in tests that are about something else.

The download, its checksum, the trial sentence and the store's records all stay real.
"""

import os
import runpy
import shutil
import sys
from pathlib import Path

from utterd import child

CONVERTED_FOLDER = "CONVERTED_PIPER_FOLDER"
"""The environment variable that names an installed model's folder."""


def copy_graphs_if_converted():
    """It holds for this process, and for the commands that a daemon in it starts."""
    from utterd.engines.piper.convert import derive

    convert, command = derive.derive_graphs, child.child_command

    def derive_graphs(stock, folder, config):
        if converted := os.environ.get(CONVERTED_FOLDER):
            for graph in Path(converted).glob("*.onnx*"):
                shutil.copy(graph, folder)
        else:
            convert(stock, folder, config)

    def child_command(module, arguments):
        if CONVERTED_FOLDER in os.environ:
            return command("tests.support.converted", [module, *arguments])
        return command(module, arguments)

    derive.derive_graphs, child.child_command = derive_graphs, child_command


if __name__ == "__main__":
    copy_graphs_if_converted()
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
