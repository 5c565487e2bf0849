import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The pipe to the host. */
final class Host {
  private static final long PATIENCE_NANOS = 5_000_000_000L;

  private final DataInputStream input = new DataInputStream(System.in);
  private long lastSent = System.nanoTime();

  List<String> receive() throws IOException {
    List<String> strings = new ArrayList<>();
    for (int left = input.readInt(); left > 0; left--) {
      byte[] bytes = new byte[input.readInt()];
      input.readFully(bytes);
      strings.add(new String(bytes, UTF_8));
    }
    return strings;
  }

  void send(String json) {
    System.out.writeBytes(json.concat("\n").getBytes(UTF_8));
    System.out.flush();
    lastSent = System.nanoTime();
  }

  List<String> textsOf(List<Source> sources) throws IOException {
    send("{\"need\":" + sources.stream().map(each -> each.number).toList() + "}");
    return receive().subList(1, sources.size() + 1);
  }

  void showProgress() {
    if (System.nanoTime() - lastSent > PATIENCE_NANOS) send("{}");
  }
}
