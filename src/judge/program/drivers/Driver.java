import java.io.FileInputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Calls solution(board) of the class that the argument names. */
class GridwrightDriver {
    public static void main(String[] args) throws Throwable {
        byte[] text = new byte[(int) new java.io.File("gridwright.in").length()];
        new java.io.DataInputStream(new FileInputStream("gridwright.in")).readFully(text);
        int rows = -1, cells = 0;
        for (byte b : text) {
            if (b == '[') rows++;
            if (b == '0' || b == '1') cells++;
        }
        int columns = cells / rows, at = 0;
        int[][] board = new int[rows][columns];
        for (byte b : text) {
            if (b == '0' || b == '1') board[at / columns][at++ % columns] = b - '0';
        }

        Class<?> type = Class.forName(args[0]);
        Method solution = type.getDeclaredMethod("solution", int[][].class);
        solution.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(solution.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        try (PrintStream out = new PrintStream("gridwright.out")) {
            out.println(solution.invoke(instance, (Object) board));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
