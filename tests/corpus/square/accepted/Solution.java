// Prefix sums, and a side that only grows.
class Solution {
    public int solution(int [][]board) {
        int[][] sum = new int[board.length + 1][board[0].length + 1];
        int side = 0;
        for (int y = 1; y <= board.length; y++)
            for (int x = 1; x <= board[0].length; x++) {
                sum[y][x] = board[y - 1][x - 1] + sum[y - 1][x] + sum[y][x - 1] - sum[y - 1][x - 1];
                int s = side + 1;
                if (s <= Math.min(x, y) && sum[y][x] - sum[y - s][x] - sum[y][x - s] + sum[y - s][x - s] == s * s) side = s;
            }
        return side * side;
    }
}
