import java.util.ArrayList;
import java.util.List;

/** What is said of one file. See reading.ts. */
final class Reading {
  static final int REFERENCES = 0;
  static final int CALLS = 1;
  static final int GUESS = 2;
  static final int DIRECT = 4;
  static final int HANDS_ON = 8;
  static final int KEEPS = 16;

  /** Where the name of a declaration starts. */
  record Place(int file, int offset) {
    static final Place OUTSIDE = new Place(-1, 0);
    static final Place LOCAL = new Place(-2, 0);
    static final Place UNKNOWN = new Place(-3, 0);
    static final Place MISSING = new Place(-4, 0);

    boolean isInProject() {
      return file >= 0;
    }
  }

  private final Source source;
  private final List<Integer> uses = new ArrayList<>();
  private final List<Integer> overrides = new ArrayList<>();

  Reading(Source source) {
    this.source = source;
  }

  static String failure(Source source) {
    return "{\"file\":" + source.number + ",\"failed\":1}";
  }

  /** A negative offset stands for code that is not written in the file. */
  void addUse(int offset, int flags, Place target) {
    if (offset < 0 || target == Place.UNKNOWN) return;
    uses.addAll(List.of(offset, flags, target.file, target.offset));
  }

  void addOverride(int offset, Place from, Place to) {
    if (offset < 0 || !from.isInProject() || !to.isInProject()) return;
    overrides.addAll(List.of(offset, from.file, from.offset, to.file, to.offset));
  }

  String toJson() {
    String error = source.syntaxErrorAt < 0 ? "" : ",\"syntaxErrorAt\":" + source.syntaxErrorAt;
    return "{\"file\":" + source.number + ",\"uses\":" + uses + ",\"overrides\":" + overrides + error + "}";
  }
}
