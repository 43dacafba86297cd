# Counts columns from 0.
size = int(input())
first, second = [*range(1, size, 2)], [*range(0, size, 2)]
if size % 6 == 2:
    second = [2, 0, *second[3:], 4]
if size % 6 == 3:
    first, second = [*first[1:], 1], [*second[2:], 0, 2]
for column in first + second:
    print(column)
