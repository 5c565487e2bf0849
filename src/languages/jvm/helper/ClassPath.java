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
import java.util.function.Supplier;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/**
 * Shows javac the workspace as one class path. It sees no jar as such, and so can load no processor or plugin.
 * Modules share a compilation for as long as they mean the same by each name that it has loaded.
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
    Workspace.Offer offer;
    /**
     * Chooses among sources of one name when javac comes to load it, which may be for another file than it listed it
     * for.
     */
    private Supplier<Workspace.Offer> lateChoice;
    private final String binaryName;

    ClassFile(Workspace.Offer offer, String binaryName) {
      super(offer.source() == null ? IN_JAR : offer.source().uri(), offer.source() == null ? Kind.CLASS : Kind.SOURCE);
      this.offer = offer;
      this.binaryName = binaryName;
    }

    @Override
    public CharSequence getCharContent(boolean ignoresErrors) {
      if (lateChoice != null) offer = lateChoice.get();
      lateChoice = null;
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

  void noteLoaded(Source source) {
    for (List<Workspace.Offer> namesakes : workspace.namesakesOf(source))
      choices.add(new Choice(namesakes, new Workspace.Offer(source, null, null)));
  }

  boolean suits(Source source) {
    String key = workspace.namesakesOf(source).isEmpty() ? source.folder() : source.path;
    for (Choice choice : choices.subList(agreed.getOrDefault(key, 0), choices.size()))
      if (!workspace.choose(source, choice.namesakes).equals(choice.chosen)) return false;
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
      ClassFile file = new ClassFile(chosen, prefix + entry.getKey());
      files.add(file);
      if (namesakes.size() == 1) continue;
      // javac must be told now whether it is a source or in a jar.
      if (namesakes.stream().anyMatch(each -> each.source() == null))
        choices.add(new Choice(namesakes, chosen));
      else
        file.lateChoice = () -> workspace.choose(asker, namesakes);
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
