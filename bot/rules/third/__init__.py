"""3.5: the SRD."""
