"""What a person who types `make run` gets."""

import os
import sys
import urllib.request
from subprocess import PIPE, STDOUT

import pytest

from tests.support.databases import free_port
from tests.support.program import Program, until


@pytest.mark.skipif(sys.platform != "linux", reason="The browser is opened through xdg-open on Linux alone")
def test_the_browser_opens_at_the_printed_address_once_the_app_answers_there(tmp_path):
    opener, opened, port = tmp_path / "xdg-open", tmp_path / "opened", free_port()
    opener.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    opener.chmod(0o755)
    program = Program(tmp_path, PATH=f"{tmp_path}:{os.environ['PATH']}", PYTHONUNBUFFERED="1")
    with program.start("serve", "--open", "--port", port, stdout=PIPE, stderr=STDOUT) as server:
        try:
            address = until(lambda: opened.exists() and opened.read_text().strip())
            with urllib.request.urlopen(address) as page:
                assert page.status == 200
        finally:
            server.kill()
        said = server.stdout.read()
    assert address == f"http://127.0.0.1:{port}"
    assert address in said
