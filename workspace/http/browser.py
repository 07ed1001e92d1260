"""Opens the app for `cotejo serve --open`. Streamlit opens no browser for an `st.App`."""

import os
from threading import Thread

import typer

URL_TO_OPEN = "_COTEJO_URL_TO_OPEN"


def open_if_asked() -> None:
    """Call it once the port is listening."""
    if url := os.environ.pop(URL_TO_OPEN, None):
        Thread(target=typer.launch, args=[url], daemon=True).start()
