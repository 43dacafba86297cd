# Shrinks every row at once, as a big integer.
import sys

rows = [int(word, 2) for word in sys.stdin.read().split()[2:]]
side = 0
while any(rows):
    side += 1
    both = [rows[y - 1] & rows[y] for y in range(1, len(rows))]
    rows = [row & row >> 1 for row in both]
print(side * side)
