// Solves a 15-puzzle with the class in Taquin.cs.
using System;

static class Solve {
    static void Main() {
        ushort[] board = { 10, 8, 15, 6, 3, 13, 1, 12, 14, 5, 0, 9, 7, 2, 11, 4 };
        using (var taquin = new Taquin()) {
            Taquin.Move[] moves = taquin.Solve(4, 4, board, 60, out bool isShortest);
            Console.WriteLine(moves.Length + (isShortest ? " moves, shortest" : " moves"));
            foreach (Taquin.Move move in moves) Console.WriteLine(move.Source + " to " + move.Target);
        }
    }
}
