"""5e: SRD 5.1, the combat options and the reckless charge."""
