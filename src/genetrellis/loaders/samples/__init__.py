"""Files that describe samples."""
