import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads Java files with javac, for a host that speaks the messages of helper-messages.ts. */
final class Main {
  /** A long chain of calls or of `+` is as deep a recursion in javac. */
  private static final long STACK_BYTES = 256L << 20;

  private final Host host = new Host();
  private final Workspace workspace = new Workspace(host);
  private Compilation compilation;

  public static void main(String[] arguments) {
    new Thread(null, new Main()::serve, "reader", STACK_BYTES).start();
  }

  private void serve() {
    try {
      while (true) {
        List<String> message = host.receive();
        List<String> rest = message.subList(1, message.size());
        switch (message.get(0)) {
          case "setup" -> workspace.setUp(rest);
          case "files" -> {
            workspace.update(rest);
            compilation = null;
          }
          default -> read(rest.stream().map(workspace::numbered).toList());
        }
      }
    } catch (EOFException end) {
      System.exit(0);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private void read(List<Source> batch) throws IOException {
    workspace.loadTexts();
    for (Source source : batch) {
      boolean isReused = compilation != null && compilation.canRead(source);
      Reading reading = isReused ? attempt(source) : null;
      // A crash may come from what was read before, so only one in a new compilation counts.
      if (reading == null) {
        compilation = new Compilation(workspace, workspace.likelyNext(batch), host);
        reading = attempt(source);
      }
      workspace.answered.add(source);
      host.send(reading == null ? Reading.failure(source) : reading.toJson());
    }
  }

  private Reading attempt(Source source) {
    try {
      return compilation.read(source);
    } catch (RuntimeException | AssertionError | StackOverflowError crash) {
      crash.printStackTrace();
      compilation = null;
      return null;
    }
  }
}
