"""The private panel behind Act. A half-made choice lives in its components' ids, so it writes and blocks nothing."""
