// Adds up the torque over a lone side block, the only support that can tip.
using System;
using System.IO;

static class Jenga
{
    const int Left = 1, Right = 4, Full = 7;

    static readonly int[] level = new int[2000002];
    static int top;

    static bool Topples(int k)
    {
        if (k < 1 || k >= top) return false;
        if (level[k] != Left && level[k] != Right) return level[k] == 0;
        int weight = 0, moment = 0;
        for (int j = k + 1; j <= top; j++)
        {
            for (int p = 0; p < 3; p++)
            {
                if ((level[j] & (1 << p)) == 0) continue;
                weight++;
                if ((j - k) % 2 == 0) moment += 2 * (p - 1);
            }
        }
        return (level[k] == Left ? -moment : moment) < weight;
    }

    static string Play(string[] lines)
    {
        top = int.Parse(lines[0]);
        for (int k = 1; k <= top; k++) level[k] = Full;
        for (int step = 1; step < lines.Length; step++)
        {
            int[] move = Array.ConvertAll(lines[step].Split(' '), int.Parse);
            int k = move[0], taken = 1 << (move[1] - 1), put = 1 << (move[2] - 1);
            level[k] &= ~taken;
            if (level[top] == 0) top--;
            if (Topples(k)) return step + " az eltávolítás miatt";
            if (top == 0 || (level[top] & put) != 0) top++;
            level[top] |= put;
            if (Topples(k) || Topples(top - 1)) return step + " az elhelyezés miatt";
        }
        return "0";
    }

    static void Main(string[] args)
    {
        File.WriteAllText(args[1], Play(File.ReadAllLines(args[0])) + "\n");
    }
}
