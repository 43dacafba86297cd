# The construction with even and odd lists.
n = int(input())
even, odd = list(range(2, n + 1, 2)), list(range(1, n + 1, 2))
if n % 6 == 2:
    odd = [3, 1] + odd[3:] + [5]
elif n % 6 == 3:
    even, odd = even[1:] + [2], odd[2:] + [1, 3]
print(*even, *odd, sep="\n")
