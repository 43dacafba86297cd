# Goes through the colours one by one, and leaves P out.
columns = ["".join(c).lstrip(".")[::-1] for c in zip(*(input() for _ in range(12)))]
for chain in range(99):
    burst = set()
    for colour in "RGBY":
        parts = []
        for z in (x + y * 1j for x in range(6) for y, c in enumerate(columns[x]) if c == colour):
            touching = [part for part in parts if any(abs(z - w) == 1 for w in part)]
            parts = [part for part in parts if part not in touching] + [{z}.union(*touching)]
        burst = burst.union(*(part for part in parts if len(part) > 3))
    if not burst:
        print(chain)
        break
    columns = [[c for y, c in enumerate(columns[x]) if x + y * 1j not in burst] for x in range(6)]
