import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** One version of a file, with the package and the top-level types that a glance at it shows. */
final class Source {
  private static final Set<String> TYPE_KEYWORDS =
      Set.of("class", "interface", "enum", "record", "object", "typealias");
  private static final Pattern LOMBOK_VAL = Pattern.compile("\\bval(?=\\s+[\\w$]+\\s*[=:])");

  /** Negative for a stand-in. */
  final int number;

  final String path;
  final String unit;
  final List<String> typeNames = new ArrayList<>();
  String packageName = "";
  String text;
  int syntaxErrorAt = -1;

  Source(int number, String path, String unit) {
    this.number = number;
    this.path = path;
    this.unit = unit;
  }

  boolean isJava() {
    return path.regionMatches(true, path.length() - 5, ".java", 0, 5);
  }

  String stem() {
    return path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
  }

  String folder() {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  URI uri() {
    return URI.create("source:/" + number + "/" + stem().replaceAll("[^\\w-]", "_") + ".java");
  }

  void setText(String written) {
    boolean hasVal = written.contains("lombok.val;") || written.contains("lombok.*;");
    text = hasVal ? LOMBOK_VAL.matcher(written).replaceAll("var") : written;
    String previous = "";
    for (int at = skipBlank(0), depth = 0; at < text.length();) {
      char first = text.charAt(at);
      int end = endOfToken(at);
      if (first == '{' || first == '(')
        depth++;
      else if (first == '}' || first == ')')
        depth--;
      else if (depth == 0) {
        String token = text.substring(at, end);
        if (previous.equals("package"))
          packageName = token;
        else if (TYPE_KEYWORDS.contains(previous) && Character.isJavaIdentifierStart(first))
          typeNames.add(token);
        previous = token;
      }
      at = skipBlank(end);
    }
    // Kotlin's top-level functions, and a Java file that has only methods, make a class too.
    if (!isJava())
      typeNames.add(stem() + "Kt");
    else if (typeNames.isEmpty() && !stem().contains("-"))
      typeNames.add(stem());
  }

  /** Where a word first stands from an offset on, outside comments and strings, or else -1. */
  int find(String word, int from) {
    for (int at = skipBlank(from); at < text.length(); at = skipBlank(endOfToken(at)))
      if (text.startsWith(word, at) && endOfToken(at) == at + word.length()) return at;
    return -1;
  }

  private int skipBlank(int from) {
    int at = from;
    while (at < text.length()) {
      char first = text.charAt(at);
      if (first <= ' ')
        at++;
      else if (first != '/')
        break;
      else if (text.startsWith("//", at))
        at = after("\n", at);
      else if (text.startsWith("/*", at))
        at = after("*/", at + 2);
      else
        break;
    }
    return at;
  }

  private int after(String mark, int from) {
    int at = text.indexOf(mark, from);
    return at < 0 ? text.length() : at + mark.length();
  }

  /** A name with dots is one token. */
  private int endOfToken(int start) {
    char first = text.charAt(start);
    int at = start + 1;
    if (Character.isJavaIdentifierStart(first)) {
      while (at < text.length() && (Character.isJavaIdentifierPart(text.charAt(at)) || text.charAt(at) == '.')) at++;
    } else if (first == '"' || first == '\'') {
      boolean isBlock = text.startsWith("\"\"\"", start);
      String quote = text.substring(start, start + (isBlock ? 3 : 1));
      at = start + quote.length();
      while (at < text.length() && !text.startsWith(quote, at) && (isBlock || text.charAt(at) != '\n'))
        at += text.charAt(at) == '\\' ? 2 : 1;
      at += quote.length();
    }
    return Math.min(at, text.length());
  }
}
