// Only a function, as a blog would show it. The word main() here does not count.
void fall(char field[12][6]) {
    for (int y = 11; y > 0; y--)
        if (field[y][0] == '.') field[y][0] = field[y - 1][0];
}
