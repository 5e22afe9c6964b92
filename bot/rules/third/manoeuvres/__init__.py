"""Trip, bull rush, disarm, sunder, feint and the coup de grace."""
