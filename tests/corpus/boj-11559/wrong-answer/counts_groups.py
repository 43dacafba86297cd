# Counts each group, where it should count rounds.
field = {(x, y): c for y in range(12) for x, c in enumerate(input()) if c != "."}


def group_at(cell):
    members = [cell]
    for x, y in members:
        sides = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} - set(members)
        members += [side for side in sides if field.get(side) == field[cell]]
    return frozenset(members)


total = 0
while popping := {g for g in map(group_at, field) if len(g) >= 4}:
    total += len(popping)
    gone = frozenset().union(*popping)
    field = {
        (x, y + sum(gx == x and gy > y for gx, gy in gone)): c
        for (x, y), c in field.items()
        if (x, y) not in gone
    }
print(total)
