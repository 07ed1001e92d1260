"""Conversation summaries and long-term memory."""

import os

# Torch and FAISS read this when imported. Threads that spin while they wait make a search many times slower
# whenever something else, such as OCR, has a core.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
