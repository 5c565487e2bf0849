import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.lang.model.util.ElementFilter;
import javax.tools.*;

/**
 * Compiles the files that its input lists, with its arguments as options, and prints rows for calls and declarations.
 */
public final class Calls extends TreePathScanner<Void, Void> {
  private final JavacTask task;
  private final Trees trees;
  private final Map<Element, String> written = new HashMap<>();
  private final List<Runnable> rows = new ArrayList<>();
  private CompilationUnitTree file;
  private String text;
  private int constructorAt;

  private Calls(JavacTask task) {
    this.task = task;
    trees = Trees.instance(task);
  }

  public static void main(String[] arguments) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var names = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    var files =
        compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8).getJavaFileObjectsFromStrings(names);
    List<String> options = new ArrayList<>(List.of(arguments));
    options.addAll(List.of("-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "3", "-nowarn"));
    JavacTask task = (JavacTask) compiler.getTask(null, null, null, options, null, files);
    var units = task.parse();
    task.analyze();
    Calls calls = new Calls(task);
    for (CompilationUnitTree unit : units) {
      calls.file = unit;
      calls.text = unit.getSourceFile().getCharContent(true).toString();
      calls.scan(unit, null);
    }
    calls.rows.forEach(Runnable::run);
  }

  private int end(Tree tree) {
    return (int) trees.getSourcePositions().getEndPosition(file, tree);
  }

  private int start(Tree tree) {
    return (int) trees.getSourcePositions().getStartPosition(file, tree);
  }

  private String place(int offset) {
    return file.getSourceFile().getName() + "\t" + line(offset);
  }

  private long line(int offset) {
    return file.getLineMap().getLineNumber(offset);
  }

  /** Whether the text has it. What is generated has no end, or that of its annotation. */
  private boolean declare(Tree tree, ModifiersTree modifiers) {
    Element element = trees.getElement(getCurrentPath());
    if (element == null || end(tree) <= start(tree) || start(tree) < 0) return false;
    boolean isConstructor = element.getKind() == ElementKind.CONSTRUCTOR;
    boolean isMethod = tree instanceof MethodTree;
    Element owner = element.getEnclosingElement();
    String name = (isConstructor ? owner : element).getSimpleName().toString();
    Matcher named = Pattern.compile("(?U)(?<!\\w)" + Pattern.quote(name) + (isMethod ? "\\s*[({]" : "(?!\\w)"))
                        .matcher(text)
                        .region(Math.min(Math.max(start(tree), end(modifiers)), end(tree)), end(tree));
    if (name.isEmpty() || !named.find() || isMethod && ";}".indexOf(text.charAt(end(tree) - 1)) < 0) return false;
    written.put(element, place(named.start()) + "\t" + name);
    String kind = isConstructor ? "other" : isMethod ? "method" : "type";
    String row = String.join("\t", "declared", written.get(element), kind, "" + line(start(tree)),
        "" + line(end(tree) - 1), written.getOrDefault(owner, "\t0\t"),
        "" + !(owner instanceof PackageElement || owner.getEnclosingElement() instanceof PackageElement));
    rows.add(() -> {
      System.out.println(row);
      for (Element base : basesOf(element))
        if (written.containsKey(base)) System.out.println("base\t" + written.get(base));
    });
    return true;
  }

  private List<Element> basesOf(Element element) {
    if (element instanceof ExecutableElement method) return overridden(method, method.getEnclosingElement());
    return task.getTypes().directSupertypes(element.asType()).stream().map(task.getTypes()::asElement).toList();
  }

  /** The nearest in each of a type's bases. */
  private List<Element> overridden(ExecutableElement method, Element type) {
    List<Element> found = new ArrayList<>();
    for (Element base : basesOf(type)) {
      var own = ElementFilter.methodsIn(base.getEnclosedElements());
      own.removeIf(each -> !task.getElements().overrides(method, each, (TypeElement) method.getEnclosingElement()));
      found.addAll(own.isEmpty() ? overridden(method, base) : own);
    }
    return found;
  }

  @Override
  public Void visitClass(ClassTree tree, Void unused) {
    return declare(tree, tree.getModifiers()) || tree.getSimpleName().isEmpty() ? super.visitClass(tree, null) : null;
  }

  @Override
  public Void visitMethod(MethodTree tree, Void unused) {
    if (tree.getReturnType() == null) constructorAt = Math.max(start(tree), end(tree.getModifiers()) + 2);
    return declare(tree, tree.getModifiers()) ? super.visitMethod(tree, null) : null;
  }

  @Override
  public Void visitVariable(VariableTree tree, Void unused) {
    Element element = trees.getElement(getCurrentPath());
    if (element != null && element.getKind() == ElementKind.FIELD && start(tree) >= 0)
      written.put(element, place(Math.max(start(tree), end(tree) - 1)) + "\t" + tree.getName());
    return super.visitVariable(tree, null);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
    ExpressionTree callee = tree.getMethodSelect();
    String name = (callee instanceof MemberSelectTree member ? member.getIdentifier() : callee).toString();
    boolean isWritten = end(callee) > 0 && text.startsWith(name, end(callee) - name.length());
    Element element = trees.getElement(new TreePath(getCurrentPath(), callee));
    if (isWritten)
      add(end(callee) - 1, name, element, false);
    else if (name.equals("super"))
      add(constructorAt, name, element, true);
    return super.visitMethodInvocation(tree, null);
  }

  @Override
  public Void visitNewClass(NewClassTree tree, Void unused) {
    Tree named =
        tree.getIdentifier() instanceof ParameterizedTypeTree generic ? generic.getType() : tree.getIdentifier();
    Element type = trees.getElement(new TreePath(getCurrentPath(), named));
    if (type != null && type.getKind() == ElementKind.ENUM) {
      Tree constant = getCurrentPath().getParentPath().getLeaf();
      int offset = text.indexOf(((VariableTree) constant).getName().toString(), start(constant));
      for (Element each : ElementFilter.constructorsIn(type.getEnclosedElements())) add(offset, "", each, true);
    } else if (type != null && !type.getKind().isInterface() && end(named) > 0)
      add(end(named) - 1, type.getSimpleName().toString(), type, false);
    return super.visitNewClass(tree, null);
  }

  private void add(int offset, String name, Element element, boolean isOptional) {
    if (offset < 0) return;
    String site = "call\t" + place(offset) + "\t" + name + "\t";
    rows.add(() -> System.out.println(site + verdict(element, isOptional ? "optional\t" : "demanded\t")));
  }

  private String verdict(Element element, String demand) {
    if (element == null || element.asType().getKind() == javax.lang.model.type.TypeKind.ERROR) return "unanswered";
    if (written.containsKey(element)) return demand + written.get(element);
    if (!(element instanceof ExecutableElement)) return "outside";
    String name = element.getSimpleName().toString();
    // A builder's methods stand for the fields of the class around it.
    for (Element owner = element.getEnclosingElement(); owner instanceof TypeElement;
        owner = owner.getEnclosingElement()) {
      for (Element field : ElementFilter.fieldsIn(owner.getEnclosedElements()))
        if (written.containsKey(field)
            && (name.contentEquals(field.getSimpleName())
                || stem(name).equalsIgnoreCase(field.getSimpleName().toString())))
          return demand + written.get(field);
      if (written.containsKey(owner)) return (name.equals("<init>") ? demand : "optional\t") + written.get(owner);
    }
    return "outside";
  }

  private static String stem(String accessor) {
    return accessor.replaceFirst("^(get|set|is|with)(?=\\p{Lu})", "");
  }
}
