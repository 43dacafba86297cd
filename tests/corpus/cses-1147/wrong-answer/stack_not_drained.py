# Bars that reach the last column stay on the stack.
n, m = map(int, input().split())
heights, best = [0] * m, 0
for _ in range(n):
    heights = [h + 1 if c == "." else 0 for h, c in zip(heights, input())]
    stack = [-1]
    for x, h in enumerate(heights):
        while len(stack) > 1 and heights[stack[-1]] >= h:
            best = max(best, heights[stack.pop()] * (x - stack[-1] - 1))
        stack.append(x)
    best = max(best, heights[-1])
print(best)
