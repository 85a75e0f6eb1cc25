"""A made-up sample: a program under another name than the one that was asked for."""

print("no solution")
