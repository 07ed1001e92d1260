"""What the server answers besides the pages: who may come in, signing in, and the API."""
