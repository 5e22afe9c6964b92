"""Timings of the real bot process against the Discord stand-in. Linux only; run them on an idle machine."""
