# Calls solution(board). It does without json, whose import would double the time of a small test.
import main

with open("gridwright.in") as file:
    rows = file.read().strip("[]\n").split("],[")
solution = main.solution if hasattr(main, "solution") else main.Solution().solution
result = solution([list(map(int, row[::2])) for row in rows])
if isinstance(result, float) and result.is_integer():
    result = int(result)
with open("gridwright.out", "w") as file:
    file.write(f"{result}\n")
