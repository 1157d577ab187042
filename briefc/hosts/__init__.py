"""Putting briefc into the tools where work happens, and answering their hooks."""
