// Solves a 15-puzzle through JNA.
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import com.sun.jna.ptr.PointerByReference;

public class Solve {
    @Structure.FieldOrder({"structSize", "length", "lowerBound", "moveCount", "moves"})
    public static class Answer extends Structure {
        public int structSize, length, lowerBound, moveCount;
        public Pointer moves;
    }

    public interface Taquin extends Library {
        int taquin_host_new(Pointer options, String cache, PointerByReference host);
        int taquin_host_solve(Pointer host, short width, short height, short[] board, short[] goal, double seconds,
                              Answer answer);
        void taquin_host_free(Pointer host);
        String taquin_status_message(int status);
    }

    public static void main(String[] arguments) {
        Taquin taquin = Native.load("taquin_host", Taquin.class);
        short[] board = {10, 8, 15, 6, 3, 13, 1, 12, 14, 5, 0, 9, 7, 2, 11, 4};
        PointerByReference host = new PointerByReference();
        Answer answer = new Answer();
        answer.structSize = answer.size();
        int status = taquin.taquin_host_new(null, null, host);
        if (status == 0) status = taquin.taquin_host_solve(host.getValue(), (short) 4, (short) 4, board, null, 60, answer);
        if (answer.length == -1 || status < 0) throw new IllegalStateException(taquin.taquin_status_message(status));
        System.out.println(answer.length + (status == 0 ? " moves, shortest" : " moves"));
        for (int i = 0; i < answer.moveCount; i++) {
            System.out.println(answer.moves.getShort(4 * i) + " to " + answer.moves.getShort(4 * i + 2));
        }
        taquin.taquin_host_free(host.getValue());
    }
}
