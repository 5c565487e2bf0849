import com.sun.tools.javac.api.ClientCodeWrapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/**
 * Shows javac the workspace as one class path. It sees no jar as such, and so can load no processor or plugin.
 * Modules share a compilation for as long as they mean the same by each name that it has listed.
 */
@ClientCodeWrapper.Trusted
final class ClassPath extends ForwardingJavaFileManager<JavaFileManager> {
  private static final URI IN_JAR = URI.create("library:/Library.class");
  private static final Set<String> JDK_PACKAGES = new HashSet<>();

  static {
    for (Module module : ModuleLayer.boot().modules()) JDK_PACKAGES.addAll(module.getPackages());
  }

  @ClientCodeWrapper.Trusted
  static final class ClassFile extends SimpleJavaFileObject {
    final Workspace.Offer offer;
    private final String binaryName;

    ClassFile(Workspace.Offer offer, String binaryName) {
      super(offer.source() == null ? IN_JAR : offer.source().uri(), offer.source() == null ? Kind.CLASS : Kind.SOURCE);
      this.offer = offer;
      this.binaryName = binaryName;
    }

    @Override
    public CharSequence getCharContent(boolean ignoresErrors) {
      return offer.source().text;
    }

    @Override
    public InputStream openInputStream() throws IOException {
      return offer.jar().getInputStream(offer.jar().getEntry(offer.entry()));
    }

    @Override
    public boolean isNameCompatible(String name, Kind wanted) {
      return wanted == kind && (!name.contains("-") || kind == Kind.SOURCE && name.equals(offer.source().stem()));
    }
  }

  private record Choice(List<Workspace.Offer> namesakes, Workspace.Offer chosen) {}

  private final Workspace workspace;
  private final List<Choice> choices = new ArrayList<>();
  /** How many of the choices are known to suit the files of a folder. */
  private final Map<String, Integer> agreed = new HashMap<>();

  Source asker;

  ClassPath(JavaFileManager platform, Workspace workspace) {
    super(platform);
    this.workspace = workspace;
  }

  boolean suits(Source source) {
    String key = workspace.hasNamesakes(source) ? source.path : source.folder();
    for (Choice choice : choices.subList(agreed.getOrDefault(key, 0), choices.size()))
      if (workspace.choose(source, choice.namesakes) != choice.chosen) return false;
    agreed.put(key, choices.size());
    return true;
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurses) throws IOException {
    // For each class that it misses, javac searches every module of the JDK.
    if (location != StandardLocation.CLASS_PATH)
      return JDK_PACKAGES.contains(packageName) ? super.list(location, packageName, kinds, recurses) : List.of();
    List<JavaFileObject> files = new ArrayList<>();
    String prefix = packageName.isEmpty() ? "" : packageName + ".";
    for (var entry : workspace.classesIn(packageName).entrySet()) {
      List<Workspace.Offer> namesakes = entry.getValue();
      if (namesakes.isEmpty()) continue;
      Workspace.Offer chosen = workspace.choose(asker, namesakes);
      if (namesakes.size() > 1) choices.add(new Choice(namesakes, chosen));
      files.add(new ClassFile(chosen, prefix + entry.getKey()));
    }
    return files;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof ClassFile own ? own.binaryName : super.inferBinaryName(location, file);
  }

  @Override
  public boolean isSameFile(FileObject one, FileObject other) {
    return one == other;
  }
}
