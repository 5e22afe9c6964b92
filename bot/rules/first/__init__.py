"""1e: OSRIC, with the full charge procedure."""
