import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import com.sun.tools.javac.api.JavacTaskImpl;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.comp.Attr;
import com.sun.tools.javac.comp.Enter;
import com.sun.tools.javac.comp.Resolve;
import com.sun.tools.javac.main.JavaCompiler;
import com.sun.tools.javac.parser.ParserFactory;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.util.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * One run of javac, which loads files as they are named. The public API can only check all that is loaded, and stops
 * at some errors, so javac's own phases are called for one file at a time.
 */
final class Compilation implements TaskListener {
  private static final javax.tools.JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager PLATFORM = platform();
  /** Previews are on, so that an older JDK reads as much of newer code as it can. */
  private static final List<String> OPTIONS = List.of(
      ("-proc:none -Xlint:none -nowarn -Xmaxerrs 999999999 -XDshould-stop.ifError=FLOW --enable-preview -source "
          + Runtime.version().feature())
          .split(" "));

  private final Workspace workspace;
  private final Host host;
  private final ClassPath classPath;
  private final JavacTaskImpl task;
  /** The files that have their bodies, and are yet to be read. */
  private final Set<Source> whole;

  private final Map<Source, JCCompilationUnit> trees = new HashMap<>();
  private Lombok lombok;
  private Declarations declarations;
  private Source parsing;

  Compilation(Workspace workspace, Set<Source> whole, Host host) {
    this.workspace = workspace;
    this.whole = whole;
    this.host = host;
    classPath = new ClassPath(PLATFORM, workspace);
    Source empty = new Source(-1, "Empty.java", "");
    empty.text = "";
    task = (JavacTaskImpl) JAVAC.getTask(
        Writer.nullWriter(), classPath, this::note, OPTIONS, null, List.of(fileOf(empty)));
  }

  private static StandardJavaFileManager platform() {
    StandardJavaFileManager files = JAVAC.getStandardFileManager(null, null, null);
    try {
      files.setLocation(StandardLocation.CLASS_PATH, List.of());
      files.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
    return files;
  }

  private static ClassPath.ClassFile fileOf(Source source) {
    return new ClassPath.ClassFile(new Workspace.Offer(source, null, null), source.stem());
  }

  static Source sourceOf(JCCompilationUnit tree) {
    return ((ClassPath.ClassFile) tree.sourcefile).offer.source();
  }

  boolean canRead(Source source) {
    return whole.contains(source) && classPath.suits(source);
  }

  Reading read(Source source) {
    Reading reading = new Reading(source);
    // As part of a module, the code could not see the class path.
    if (source.stem().equals("module-info")) return reading;
    classPath.asker = source;
    if (declarations == null) start();
    Context context = task.getContext();
    if (!trees.containsKey(source)) {
      JCCompilationUnit parsed = JavaCompiler.instance(context).parse(fileOf(source));
      parsed.modle = Symtab.instance(context).unnamedModule;
      Enter.instance(context).main(com.sun.tools.javac.util.List.of(parsed));
    }
    JCCompilationUnit tree = trees.get(source);
    for (JCTree each : tree.defs)
      if (each instanceof JCClassDecl type && type.sym != null)
        Attr.instance(context).attribClass(type.pos(), type.sym);
    new Uses(tree, declarations, workspace, Types.instance(context), reading).scan(tree, null);
    whole.remove(source);
    Outline.dropBodies(tree);
    return reading;
  }

  private void start() {
    Context context = task.getContext();
    TolerantAttr.register(context);
    task.enter();
    skipSearchForHiddenClasses(Resolve.instance(context));
    JavaCompiler.instance(context).keepComments = false;
    lombok = new Lombok(ParserFactory.instance(context));
    declarations = new Declarations(Enter.instance(context), Trees.instance(task).getSourcePositions(), lombok);
    task.addTaskListener(this);
  }

  /** Only to word its error, javac looks in every module of the JDK for each class that it misses. */
  private static void skipSearchForHiddenClasses(Resolve resolve) {
    try {
      Field search = Resolve.class.getDeclaredField("doRecoveryLoadClass");
      Field nothing = Resolve.class.getDeclaredField("noRecovery");
      Field.setAccessible(new Field[] {search, nothing}, true);
      search.set(resolve, nothing.get(resolve));
    } catch (ReflectiveOperationException otherJavac) {
      // It is then slower, and as right.
    }
  }

  private void note(Diagnostic<?> diagnostic) {
    if (parsing != null && parsing.syntaxErrorAt < 0 && diagnostic.getKind() == Diagnostic.Kind.ERROR)
      parsing.syntaxErrorAt = (int) diagnostic.getPosition();
  }

  @Override
  public void started(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.PARSE) parsing = ((ClassPath.ClassFile) event.getSourceFile()).offer.source();
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() != TaskEvent.Kind.PARSE) return;
    JCCompilationUnit tree = (JCCompilationUnit) event.getCompilationUnit();
    Source source = sourceOf(tree);
    parsing = null;
    trees.putIfAbsent(source, tree);
    classPath.noteLoaded(source);
    if (source.text.contains("lombok.")) lombok.addMembers(tree);
    if (!whole.contains(source)) Outline.cut(tree);
    host.showProgress();
  }
}
