"""What each spell does, as records. All of it is model-labelled."""
