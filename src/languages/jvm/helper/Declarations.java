import com.sun.source.util.SourcePositions;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.comp.Enter;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ElementKind;

/** Finds where classes and their members are written. */
final class Declarations {
  /** For a member that Lombok adds, the place is that of the field or the class which it comes from. */
  record Declared(JCCompilationUnit file, JCTree tree, Reading.Place place) {}

  final Lombok lombok;
  private final Enter enter;
  private final SourcePositions positions;
  private final Map<Symbol, Declared> known = new HashMap<>();
  private final Set<ClassSymbol> listed = new HashSet<>();

  Declarations(Enter enter, SourcePositions positions, Lombok lombok) {
    this.enter = enter;
    this.positions = positions;
    this.lombok = lombok;
  }

  /** Null for what comes from a jar or the JDK, and for a local. */
  Declared of(Symbol symbol) {
    ClassSymbol type = symbol.enclClass();
    if (type != null && listed.add(type)) list(type);
    return known.get(symbol.baseSymbol());
  }

  Reading.Place placeOf(Symbol symbol) {
    Declared declared = of(symbol);
    return declared == null ? Reading.Place.OUTSIDE : declared.place;
  }

  boolean isStandIn(Symbol type) {
    Declared declared = of(type);
    return declared != null && Compilation.sourceOf(declared.file).number < 0;
  }

  int endOf(JCCompilationUnit file, JCTree tree) {
    return (int) positions.getEndPosition(file, tree);
  }

  private void list(ClassSymbol type) {
    var environment = enter.getEnv(type);
    if (environment == null || !(environment.tree instanceof JCClassDecl tree)) return;
    JCCompilationUnit file = environment.toplevel;
    add(type, file, tree);
    for (JCTree member : tree.defs)
      if (member instanceof JCMethodDecl || member instanceof JCVariableDecl)
        add(TreeInfo.symbolFor(member), file, member);
    if (type.getKind() == ElementKind.RECORD)
      for (var component : type.getRecordComponents())
        for (JCTree member : tree.defs)
          if (member instanceof JCVariableDecl field && field.name == component.name)
            add(component.accessor, file, field);
  }

  private void add(Symbol symbol, JCCompilationUnit file, JCTree tree) {
    int number = Compilation.sourceOf(file).number;
    int offset = number < 0 ? -1 : nameOffset(file, lombok.originOf(tree));
    known.putIfAbsent(
        symbol, new Declared(file, tree, offset < 0 ? Reading.Place.OUTSIDE : new Reading.Place(number, offset)));
  }

  /** Negative if it has no name in the text, as a default constructor has none. */
  int nameOffset(JCCompilationUnit file, JCTree tree) {
    if (tree instanceof JCClassDecl type) {
      int from = Math.max(type.pos, endOf(file, type.mods));
      return type.name.length() == 0 ? -1 : Compilation.sourceOf(file).find(type.name.toString(), from);
    }
    return tree != null && isWritten(tree) ? tree.pos : -1;
  }

  boolean isWritten(JCTree member) {
    return !(member instanceof JCMethodDecl method) || (method.mods.flags & Flags.GENERATEDCONSTR) == 0;
  }
}
