using System.Buffers.Binary;
using System.IO;
using System.Text;
using System.Threading;

/// <summary>The process at the other end of the standard streams.</summary>
sealed class Host
{
    readonly Stream input = new BufferedStream(Console.OpenStandardInput(), 1 << 16);
    readonly Stream output = Console.OpenStandardOutput();
    readonly byte[] number = new byte[4];

    /// <summary>Gives nothing once the host has gone.</summary>
    public string[]? Receive()
    {
        if (input.ReadAtLeast(number, number.Length, throwOnEndOfStream: false) < number.Length) return null;
        var strings = new string[BinaryPrimitives.ReadInt32BigEndian(number)];
        for (var at = 0; at < strings.Length; at++)
        {
            input.ReadExactly(number);
            var bytes = new byte[BinaryPrimitives.ReadInt32BigEndian(number)];
            input.ReadExactly(bytes);
            strings[at] = Encoding.UTF8.GetString(bytes);
        }
        return strings;
    }

    public void Send(string line)
    {
        var bytes = Encoding.ASCII.GetBytes(line + "\n");
        lock (output) output.Write(bytes);
    }

    public string[] TextsOf(IEnumerable<int> files)
    {
        Send($"{{\"need\":[{string.Join(',', files)}]}}");
        return (Receive() ?? throw new EndOfStreamException())[1..];
    }
}

static class Workers
{
    /// <summary>The compiler recurses once for each call of a chain.</summary>
    const int StackBytes = 64 << 20;
    const int MostThreads = 4;

    public static void ForEach<T>(IReadOnlyList<T> items, Action<T> work)
    {
        var last = -1;
        void Work()
        {
            for (int at; (at = Interlocked.Increment(ref last)) < items.Count;) work(items[at]);
        }
        var threads = new Thread[Math.Min(items.Count, Math.Min(Environment.ProcessorCount, MostThreads))];
        for (var at = 0; at < threads.Length; at++) (threads[at] = new Thread(Work, StackBytes)).Start();
        foreach (var thread in threads) thread.Join();
    }
}
