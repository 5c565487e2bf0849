import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.parser.ParserFactory;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCAnnotation;
import com.sun.tools.javac.tree.JCTree.JCAssign;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCModifiers;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Puts the members that Lombok would add into a parsed file, without running Lombok. */
final class Lombok {
  private final ParserFactory parsers;
  private final Map<JCTree, JCTree> origins = new HashMap<>();
  private final Set<JCTree> referring = new HashSet<>();
  private JCCompilationUnit file;

  Lombok(ParserFactory parsers) {
    this.parsers = parsers;
  }

  /** The declaration that a member stands for: itself if it is written out, and null if it stands for none. */
  JCTree originOf(JCTree member) {
    return origins.getOrDefault(member, member);
  }

  /** `builder()` leads to its class, and does not construct it as `build()` does. */
  boolean onlyRefers(Declarations.Declared method) {
    return method != null && referring.contains(method.tree());
  }

  void markAsReferring(JCTree method) {
    if (origins.containsKey(method)) referring.add(method);
  }

  void addMembers(JCCompilationUnit tree) {
    file = tree;
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitClass(ClassTree type, Void unused) {
        super.visitClass(type, null);
        new LombokClass(Lombok.this, (JCClassDecl) type).addMembers();
        return null;
      }
    }.scan(tree, null);
  }

  /** The arguments of Lombok's annotation of this name, without quotes. Null if it is not there. */
  Map<String, String> find(JCModifiers modifiers, String name) {
    for (JCAnnotation annotation : modifiers.annotations) {
      var written = TreeInfo.name(annotation.annotationType);
      if (written == null || !written.contentEquals(name) || !isLomboks(annotation.annotationType.toString())) continue;
      Map<String, String> arguments = new HashMap<>();
      for (JCTree each : annotation.args)
        if (each instanceof JCAssign pair)
          arguments.put(pair.lhs.toString(), pair.rhs.toString().replace("\"", ""));
        else
          arguments.put("value", each.toString().replace("\"", ""));
      return arguments;
    }
    return null;
  }

  /** Spring has a `@Value` too. */
  private boolean isLomboks(String name) {
    if (name.contains(".")) return name.startsWith("lombok.");
    boolean hasWildcard = false;
    for (JCTree each : file.defs) {
      if (!(each instanceof ImportTree entry && entry.getQualifiedIdentifier() instanceof JCFieldAccess path)) continue;
      if (path.name.contentEquals(name)) return path.toString().startsWith("lombok.");
      hasWildcard |= path.name.contentEquals("*") && path.toString().startsWith("lombok.");
    }
    return hasWildcard;
  }

  /** Adds a member unless the class has written its own, and gives the one that it now has. */
  JCTree add(JCClassDecl type, JCTree origin, String code) {
    var parsed = parsers.newParser("class " + type.name + "{" + code + "}", false, false, false).parseCompilationUnit();
    JCTree member = parsed.defs.head instanceof JCClassDecl holder ? holder.defs.head : null;
    if (member == null) return null;
    for (JCTree each : type.defs)
      if (takesPlaceOf(each, member)) return each;
    new TreeScanner<Void, Void>() {
      @Override
      public Void scan(Tree tree, Void unused) {
        if (tree != null) ((JCTree) tree).pos = type.pos;
        return super.scan(tree, null);
      }
    }.scan(member, null);
    origins.put(member, origin);
    type.defs = type.defs.append(member);
    return member;
  }

  private boolean takesPlaceOf(JCTree own, JCTree added) {
    if (own instanceof JCClassDecl type && added instanceof JCClassDecl other) return type.name == other.name;
    if (own instanceof JCVariableDecl field && added instanceof JCVariableDecl other) return field.name == other.name;
    return own instanceof JCMethodDecl method && added instanceof JCMethodDecl other && method.name == other.name
        && method.params.size() == other.params.size() && find(method.mods, "Tolerate") == null
        && (method.restype != null || method.params.toString().equals(other.params.toString()));
  }

  static boolean isStatic(JCModifiers modifiers) {
    return (modifiers.flags & Flags.STATIC) != 0;
  }
}
