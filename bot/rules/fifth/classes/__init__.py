"""The classes, races and feats of both 5e revisions. All that a character has is worked out from its sheet."""
