import com.sun.source.tree.ImportTree;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCAnnotatedType;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCTypeApply;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.util.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells what can be known of the types that javac did not find. */
final class MissingTypes {
  /**
   * A type that is written down and not there. It is foreign if it comes from a dependency, and not from Kotlin, from a
   * generator or from a file that was just deleted.
   */
  record Missing(String name, boolean isForeign, boolean isInterface) {}

  private final Declarations declarations;
  private final Workspace workspace;
  private final Map<Symbol, List<Missing>> bases = new HashMap<>();

  MissingTypes(Declarations declarations, Workspace workspace) {
    this.declarations = declarations;
    this.workspace = workspace;
  }

  static boolean isLost(Type type) {
    return type == null || type instanceof Type.ErrorType
        || type instanceof Type.ArrayType array && isLost(array.elemtype);
  }

  /** Null if the tree is no name of a type. */
  Missing written(JCTree tree, JCCompilationUnit file) {
    if (tree instanceof JCTypeApply generic) return written(generic.clazz, file);
    if (tree instanceof JCAnnotatedType annotated) return written(annotated.underlyingType, file);
    return tree instanceof JCIdent || tree instanceof JCFieldAccess ? named(tree.toString(), file) : null;
  }

  /** The type of a field, or the one that a method returns. */
  Missing declaredFor(Symbol member) {
    var declared = declarations.of(member);
    if (declared == null) return null;
    if (declared.tree() instanceof JCVariableDecl field) return written(field.vartype, declared.file());
    return declared.tree() instanceof JCMethodDecl method ? written(method.restype, declared.file()) : null;
  }

  Missing parameterOf(Symbol method, int position) {
    var declared = declarations.of(method);
    return declared != null && declared.tree() instanceof JCMethodDecl tree && position < tree.params.size()
        ? written(tree.params.get(position).vartype, declared.file())
        : null;
  }

  Missing named(String path, JCCompilationUnit file) {
    String first = path.contains(".") ? path.substring(0, path.indexOf('.')) : path;
    boolean isQualified = path.contains(".") && !isCapitalised(first);
    boolean isForeign = isQualified ? isForeign(path) : isImportedFromOutside(first, file, false);
    return new Missing(path.substring(path.lastIndexOf('.') + 1), isForeign, false);
  }

  static boolean isCapitalised(CharSequence name) {
    return name.length() > 0 && Character.isUpperCase(name.charAt(0));
  }

  /** Whether a dependency's import names it, or else may bring it in by a wildcard. */
  boolean isImportedFromOutside(String name, JCCompilationUnit file, boolean isMember) {
    if (importOf(name, file) != null) return isImportedByName(name, file);
    for (JCFieldAccess path : importsOf(file.packge.name.table.names.asterisk, file, isMember)) {
      String written = path.toString();
      if (!written.startsWith("java.") && isForeign(written)) return !workspace.isKotlinType(name);
    }
    return false;
  }

  boolean isImportedByName(CharSequence name, JCCompilationUnit file) {
    JCFieldAccess path = importOf(name, file);
    return path != null && isForeign(path.toString());
  }

  private static JCFieldAccess importOf(CharSequence name, JCCompilationUnit file) {
    for (JCTree each : file.defs)
      if (each instanceof ImportTree entry && entry.getQualifiedIdentifier() instanceof JCFieldAccess path
          && path.name.contentEquals(name))
        return path;
    return null;
  }

  /** The imports that end in a name. Several classes may lend their static methods of one name. */
  static List<JCFieldAccess> importsOf(Name name, JCCompilationUnit file, boolean isStatic) {
    List<JCFieldAccess> found = new ArrayList<>();
    for (JCTree each : file.defs)
      if (each instanceof ImportTree entry && entry.isStatic() == isStatic
          && entry.getQualifiedIdentifier() instanceof JCFieldAccess path && path.name == name)
        found.add(path);
    return found;
  }

  /** Whether a full name lies outside the project's packages. */
  private boolean isForeign(String path) {
    List<String> packageName = new ArrayList<>();
    for (String part : path.split("\\.")) {
      if (workspace.isKotlinType(part)) return false;
      if (isCapitalised(part) || part.equals("*")) break;
      packageName.add(part);
    }
    return !workspace.hasSourcesIn(String.join(".", packageName));
  }

  /** The bases, near or far, that may give a class more members than javac knows of. */
  List<Missing> basesOf(Symbol symbol) {
    List<Missing> found = bases.get(symbol);
    if (found != null) return found;
    found = new ArrayList<>();
    bases.put(symbol, found);
    if (!(symbol instanceof ClassSymbol type && type.type instanceof Type.ClassType known)) return found;
    var declared = declarations.of(type);
    if (declared != null && declared.tree() instanceof JCClassDecl tree) {
      if (tree.extending != null) addBase(found, tree.extending, declared.file(), false);
      for (JCTree base : tree.implementing) addBase(found, base, declared.file(), true);
    } else if ((type.flags_field & Flags.COMPOUND) != 0) {
      if (known.supertype_field != null) found.addAll(basesOf(known.supertype_field.tsym));
      if (known.interfaces_field != null)
        for (Type base : known.interfaces_field) found.addAll(basesOf(base.tsym));
    }
    return found;
  }

  private void addBase(List<Missing> found, JCTree base, JCCompilationUnit file, boolean isInterface) {
    if (!isLost(base.type))
      found.addAll(basesOf(base.type.tsym));
    else {
      Missing missing = written(base, file);
      found.add(new Missing(missing == null ? "" : missing.name, missing != null && missing.isForeign, isInterface));
    }
  }

  /** A class that can be constructed has written out the methods of its interfaces. */
  boolean mayHideMethods(Symbol type) {
    boolean isAbstract = (type.flags_field & (Flags.ABSTRACT | Flags.INTERFACE)) != 0;
    for (Missing base : basesOf(type))
      if (isAbstract || !base.isInterface) return true;
    return false;
  }

  /** Whether a member that a class seems to lack can only be a dependency's. */
  boolean inheritsFromOutside(Symbol type) {
    List<Missing> missing = basesOf(type);
    return !missing.isEmpty() && missing.stream().allMatch(Missing::isForeign);
  }
}
