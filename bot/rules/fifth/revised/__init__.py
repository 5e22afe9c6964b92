"""The 2024 revision of 5e. It states only what differs."""
