"""The one error that users read."""


class Refusal(Exception):
    """Names the cause and the way out, in plain text. Whatever raised it changes nothing."""
