"""A Discord stand-in on 127.0.0.1, and people to sit at it. The benchmarks use it too."""
