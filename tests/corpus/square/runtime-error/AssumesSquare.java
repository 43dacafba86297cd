// Uses the number of rows for the number of columns.
public class Solution {
    public int solution(int[][] board) {
        int n = board.length, max = 0;
        int[][] dp = new int[n + 1][n + 1];
        for (int i = 0; i < n; i++)
            for (int j = 0; j < board[i].length; j++) {
                dp[i + 1][j + 1] = board[i][j] * (Math.min(dp[i][j], Math.min(dp[i][j + 1], dp[i + 1][j])) + 1);
                max = Math.max(max, dp[i + 1][j + 1]);
            }
        return max * max;
    }
}
