import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.util.List;
import java.util.HashSet;
import java.util.Set;

/** Cuts a file down to what other files can see of it. */
final class Outline {
  private Outline() {}

  /** javac loads all that a file imports, so the imports that only its bodies need go too. */
  static void cut(JCCompilationUnit tree) {
    Set<String> names = dropBodies(tree);
    tree.defs = List.from(tree.defs.stream().filter(each -> isNeeded(each, names)).toList());
  }

  private static boolean isNeeded(JCTree tree, Set<String> names) {
    return !(tree instanceof ImportTree entry && entry.getQualifiedIdentifier() instanceof JCFieldAccess path)
        || path.name.contentEquals("*") || names.contains(path.name.toString());
  }

  /** Gives the simple names that are left. */
  static Set<String> dropBodies(JCCompilationUnit tree) {
    Set<String> names = new HashSet<>();
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitBlock(com.sun.source.tree.BlockTree block, Void unused) {
        ((JCBlock) block).stats = List.nil();
        return null;
      }

      @Override
      public Void visitIdentifier(IdentifierTree identifier, Void unused) {
        names.add(identifier.getName().toString());
        return null;
      }
    }.scan(tree, null);
    return names;
  }
}
