"""Keeps a user's Jupyter and IPython settings, kernels and extensions out of histwar's servers."""

import os
from contextlib import suppress
from pathlib import Path

from histwar.resources import DATA

HOME = ".histwar-jupyter"
# These say how to reach a server and where it may write, and do not change what it does.
_KEPT = {"JUPYTER_TOKEN", "JUPYTER_RUNTIME_DIR", "JUPYTER_ALLOW_INSECURE_WRITES"}


def use_own_jupyter(folder: Path) -> None:
    """For this process and its kernels. What is set within JupyterLab is kept in `folder`."""
    from jupyter_core import paths

    # The files there hold keys, and `folder` may be on a drive that cannot keep them private.
    os.environ["JUPYTER_RUNTIME_DIR"] = paths.jupyter_runtime_dir()
    for name in list(os.environ):
        if name.startswith(("JUPYTER", "PYTHONSTARTUP")) and name not in _KEPT:
            del os.environ[name]
    home = folder / HOME
    # In a folder that cannot be written to, each program finds a place of its own.
    with suppress(OSError):
        home.mkdir(exist_ok=True)
    os.environ |= {
        "JUPYTER_NO_CONFIG": "1",
        # It comes first, so its python3 kernel is the one used. Jupyter runs that with this Python.
        "JUPYTER_PATH": str(DATA / "jupyter"),
        "JUPYTER_PREFER_ENV_PATH": "1",
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "IPYTHONDIR": str(home / "ipython"),
    }
