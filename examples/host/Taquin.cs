// A solver for Unity, Godot or any C# program. It is tested under Mono, and has not been run in those engines.
using System;
using System.Runtime.InteropServices;

public sealed class Taquin : IDisposable {
    public struct Move { public ushort Source, Target; }
    struct Answer { public uint StructSize, Length, LowerBound, MoveCount; public IntPtr Moves; }
    const int Ok = 0, Unsolvable = 1, GaveUp = 3;
    IntPtr host;

    public Taquin() { Check(taquin_host_new(IntPtr.Zero, IntPtr.Zero, out host)); }
    public void Dispose() { taquin_host_free(host); host = IntPtr.Zero; }

    // The best moves found in time, or null if the board is unsolvable. It blocks, so call it off the main thread.
    public Move[] Solve(ushort width, ushort height, ushort[] board, double seconds, out bool isShortest) {
        if (board.Length != width * height) throw new ArgumentException("the board must have width * height cells");
        var answer = new Answer { StructSize = (uint)Marshal.SizeOf<Answer>() };
        int status = Check(taquin_host_solve(host, width, height, board, IntPtr.Zero, seconds, ref answer));
        if (status == GaveUp && answer.MoveCount == 0) throw new TimeoutException("no solution was found in time");
        var moves = new Move[answer.MoveCount];
        for (int i = 0; i < moves.Length; i++) moves[i] = Marshal.PtrToStructure<Move>(answer.Moves + 4 * i);
        isShortest = status == Ok;
        return status == Unsolvable ? null : moves;
    }

    static int Check(int status) {
        if (status < 0) throw new InvalidOperationException(Marshal.PtrToStringAnsi(taquin_status_message(status)));
        return status;
    }

    [DllImport("taquin_host")] static extern int taquin_host_new(IntPtr options, IntPtr cache, out IntPtr host);
    [DllImport("taquin_host")] static extern int taquin_host_solve(
        IntPtr host, ushort width, ushort height, ushort[] board, IntPtr goal, double seconds, ref Answer answer);
    [DllImport("taquin_host")] static extern void taquin_host_free(IntPtr host);
    [DllImport("taquin_host")] static extern IntPtr taquin_status_message(int status);
}
