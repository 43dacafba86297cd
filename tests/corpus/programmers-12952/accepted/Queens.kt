// A method in Kotlin.
class Solution {
    fun solution(n: Int): Int {
        fun count(placed: List<Int>): Int =
            if (placed.size == n) 1
            else (0 until n)
                .filter { x -> placed.withIndex().none { (y, other) -> x == other || Math.abs(x - other) == placed.size - y } }
                .map { count(placed + it) }
                .sum()
        return count(listOf())
    }
}
