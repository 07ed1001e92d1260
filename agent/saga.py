"""Sagas: steps on other systems that end all done or all undone, whatever crashes in between."""
