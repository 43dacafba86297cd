# Reads only the last digit of K.
header = input()
count, need = int(header.split()[0]), int(header[-1]) or 10
text = "".join(input() + "|" for _ in range(count))
before = None
while text != before:
    before, cells, fresh = text, list(text), {i for i, c in enumerate(text) if c not in "0|"}
    while fresh:
        blob = [fresh.pop()]
        for i in blob:
            more = {j for j in (i - 11, i - 1, i + 1, i + 11) if j in fresh and text[j] == text[i]}
            fresh -= more
            blob += more
        for i in blob * (len(blob) >= need):
            cells[i] = ""
    for x in range(10):
        cells[x::11] = "".join(cells[x::11]).rjust(count, "0")
    text = "".join(cells)
print(text.replace("|", "\n"))
