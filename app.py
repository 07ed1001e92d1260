"""The Streamlit entry point: start-up and navigation."""

import streamlit as st

from pages.shared.shell import draw
from workspace.http.server import server_options

app = st.App(draw, **server_options())
