"""A made-up sample: programs that are handed in are listed, and never run."""
