import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.PackageTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCAnnotatedType;
import com.sun.tools.javac.tree.JCTree.JCAnnotation;
import com.sun.tools.javac.tree.JCTree.JCAssign;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCMemberReference;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCNewClass;
import com.sun.tools.javac.tree.JCTree.JCTypeApply;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.util.Name;

/** Walks a file that javac has checked, and notes where each name leads. */
final class Uses extends TreeScanner<Void, Void> {
  private final JCCompilationUnit file;
  private final Source source;
  private final Declarations declarations;
  private final Workspace workspace;
  private final Types types;
  private final Reading reading;
  private final MissingTypes missing;
  private final Overrides overrides;
  private final Values values;
  private final Targets targets;
  private JCTree member;
  /** Set within the arguments of a call whose target is a guess, since that gives lambdas their types. */
  private boolean isInGuess;

  Uses(JCCompilationUnit file, Declarations declarations, Workspace workspace, Types types, Reading reading) {
    this.file = file;
    this.declarations = declarations;
    this.workspace = workspace;
    this.types = types;
    this.reading = reading;
    source = Compilation.sourceOf(file);
    missing = new MissingTypes(declarations, workspace);
    overrides = new Overrides(types, declarations, missing);
    values = new Values(file, types, missing);
    targets = new Targets(
        file, declarations, missing, overrides, values, new Overloads(types, declarations, missing, overrides));
  }

  private void add(int offset, int flags, Targets.Target target) {
    Reading.Place place = target.place();
    boolean isSure = target.isSure() && (!place.isInProject() || workspace.isSurelySeen(source, place.file()));
    if (isSure || place.isInProject()) reading.addUse(offset, isSure ? flags : flags | Reading.GUESS, place);
  }

  /** Where the last name of an expression stands. Negative for a tree that javac made up. */
  private int offsetOf(JCTree tree, Name name) {
    int end = declarations.endOf(file, tree);
    int start = end - name.length();
    return end > 0 && source.text.startsWith(name.toString(), start) ? start : -1;
  }

  @Override
  public Void visitPackage(PackageTree tree, Void unused) {
    return scan(tree.getAnnotations(), null);
  }

  @Override
  public Void visitImport(ImportTree tree, Void unused) {
    return null;
  }

  @Override
  public Void visitClass(ClassTree node, Void unused) {
    JCClassDecl tree = (JCClassDecl) node;
    if (tree.sym == null || MissingTypes.isLost(tree.sym.type)) return null;
    JCTree outerMember = member;
    scan(tree.mods, null);
    scan(tree.typarams, null);
    if (tree.name.length() > 0) {
      scan(tree.extending, null);
      scan(tree.implementing, null);
      scan(tree.permitting, null);
    }
    targets.around.push(tree.sym);
    for (JCTree each : tree.defs) {
      member = each;
      if (declarations.lombok.originOf(each) == each && declarations.isWritten(each)) scan(each, null);
    }
    targets.around.pop();
    member = outerMember;
    int offset = declarations.nameOffset(file, tree);
    overrides.addAllOf(tree.sym, offset < 0 ? tree.pos : offset, reading);
    return null;
  }

  @Override
  public Void visitVariable(VariableTree node, Void unused) {
    JCVariableDecl tree = (JCVariableDecl) node;
    super.visitVariable(tree, null);
    if (tree == member || tree.sym == null) return null;
    if (source.text.startsWith(tree.name.toString(), tree.pos) && (tree.mods.flags & Flags.GENERATED_MEMBER) == 0)
      reading.addUse(tree.pos, Reading.REFERENCES, Reading.Place.LOCAL);
    boolean isTyped = tree.vartype != null && declarations.endOf(file, tree.vartype) > 0 && !tree.declaredUsingVar();
    if (isTyped)
      values.setLocal(tree.sym, Value.of(tree.sym.type, values.ofType(tree.vartype).missing()));
    else if (tree.init != null)
      values.setLocal(tree.sym, values.ofOperand(tree.init));
    else
      values.setLocal(tree.sym, values.ofInferred(tree.sym.type).shaky(isInGuess));
    return null;
  }

  @Override
  public Void visitEnhancedForLoop(EnhancedForLoopTree tree, Void unused) {
    scan(tree.getExpression(), null);
    boolean wasInGuess = isInGuess;
    isInGuess = values.of((JCTree) tree.getExpression()).isShaky();
    scan(tree.getVariable(), null);
    isInGuess = wasInGuess;
    return scan(tree.getStatement(), null);
  }

  @Override
  public Void visitIdentifier(IdentifierTree node, Void unused) {
    JCIdent tree = (JCIdent) node;
    if (!isKeyword(tree.name)) add(offsetOf(tree, tree.name), Reading.REFERENCES, targets.ofName(tree));
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree node, Void unused) {
    JCFieldAccess tree = (JCFieldAccess) node;
    // Whoever is given `Cart.class` can construct one.
    if (tree.name == tree.name.table.names._class && TreeInfo.symbol(tree.selected) instanceof Symbol.ClassSymbol type
        && Values.isFound(type)) {
      if (tree.selected instanceof JCFieldAccess access) scan(access.selected, null);
      add(offsetOf(tree.selected, type.name), Reading.HANDS_ON, targets.of(type));
      return null;
    }
    scan(tree.selected, null);
    if (!isKeyword(tree.name)) add(offsetOf(tree, tree.name), Reading.REFERENCES, targets.ofMember(tree));
    return null;
  }

  private static boolean isKeyword(Name name) {
    return name == name.table.names._this || name == name.table.names._super || name == name.table.names._class;
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree node, Void unused) {
    JCMethodInvocation tree = (JCMethodInvocation) node;
    Name name = TreeInfo.name(tree.meth);
    JCTree receiver = tree.meth instanceof JCFieldAccess access ? access.selected : null;
    scan(receiver, null);
    scan(tree.typeargs, null);
    for (JCTree each : tree.args)
      if (!(each instanceof JCTree.JCLambda)) scan(each, null);
    boolean wasInGuess = isInGuess;
    if (name != null && isKeyword(name))
      addConstructorCall(tree, name);
    else if (name != null) {
      Targets.Call call = targets.ofCall(tree, receiver, name);
      values.setResult(tree, call.result());
      boolean isDirect = receiver != null && TreeInfo.name(receiver) == name.table.names._super;
      int kind = call.isCall() ? Reading.CALLS : Reading.REFERENCES;
      add(offsetOf(tree.meth, name), isDirect ? kind | Reading.DIRECT : kind, call.target());
      isInGuess = !call.areParametersSure();
    }
    for (JCTree each : tree.args)
      if (each instanceof JCTree.JCLambda) scan(each, null);
    isInGuess = wasInGuess;
    return null;
  }

  /** `this(…)`, `super(…)`, and the `super()` that a constructor without either starts with. */
  private void addConstructorCall(JCMethodInvocation tree, Name keyword) {
    Type own = targets.around.peek().type;
    Symbol type = (keyword == keyword.table.names._this ? own : types.supertype(own)).tsym;
    int offset = offsetOf(tree.meth, keyword);
    // A record, or a class of Lombok's, may have a constructor that is not written beside one that is.
    Symbol picked = TreeInfo.symbol(tree.meth);
    boolean isUnwritten = Values.isFound(picked) && !targets.isWritten(picked);
    Targets.Target constructor = isUnwritten ? null : targets.ofConstructor(type);
    if (constructor != null)
      add(offset < 0 ? member.pos : offset, Reading.CALLS | Reading.DIRECT, constructor);
    else if (Values.isFound(type))
      add(offset, Reading.CALLS | Reading.DIRECT, targets.of(type));
  }

  @Override
  public Void visitNewClass(NewClassTree node, Void unused) {
    JCNewClass tree = (JCNewClass) node;
    scan(tree.encl, null);
    scan(tree.typeargs, null);
    JCTree named = tree.clazz;
    if (named instanceof JCTypeApply generic) {
      scan(generic.arguments, null);
      named = generic.clazz;
    }
    if (named instanceof JCAnnotatedType annotated) {
      scan(annotated.annotations, null);
      named = annotated.underlyingType;
    }
    Symbol type = TreeInfo.symbol(named);
    if (member instanceof JCVariableDecl constant && constant.init == tree && (constant.mods.flags & Flags.ENUM) != 0) {
      Targets.Target constructor = targets.ofConstructor(type);
      if (constructor != null) add(constant.pos, Reading.CALLS, constructor);
    } else if (!Values.isFound(type) || tree.def != null) {
      scan(named, null);
      // Its name is the base of the anonymous class, so the call of the constructor stands at `new`.
      if (Values.isFound(type) && !type.isInterface()) add(tree.pos, Reading.CALLS, targets.of(type));
    } else {
      if (named instanceof JCFieldAccess access) scan(access.selected, null);
      add(offsetOf(named, type.name), Reading.CALLS, targets.of(type));
    }
    scan(tree.args, null);
    return scan(tree.def, null);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree node, Void unused) {
    JCMemberReference tree = (JCMemberReference) node;
    super.visitMemberReference(tree, null);
    if (tree.getMode() == MemberReferenceTree.ReferenceMode.INVOKE)
      add(offsetOf(tree, tree.name), Reading.HANDS_ON, targets.ofReference(tree, isInGuess));
    else if (!MissingTypes.isLost(tree.expr.type))
      add(declarations.endOf(file, tree) - "new".length(), Reading.REFERENCES, targets.of(tree.expr.type.tsym));
    return null;
  }

  @Override
  public Void visitAnnotation(AnnotationTree node, Void unused) {
    JCAnnotation tree = (JCAnnotation) node;
    scan(tree.annotationType, null);
    for (JCTree argument : tree.args) {
      if (argument instanceof JCAssign pair && pair.lhs instanceof JCIdent key) {
        Targets.Target element = targets.ofElement(tree, key);
        int offset = offsetOf(key, key.name);
        // `@Size(3)` sets `value` without naming it.
        add(offset < 0 && element.place().isInProject() ? tree.pos : offset, Reading.KEEPS, element);
        scan(pair.rhs, null);
      } else
        scan(argument, null);
    }
    return null;
  }

  @Override
  public Void visitLabeledStatement(LabeledStatementTree tree, Void unused) {
    addLabel(tree, tree.getLabel());
    return super.visitLabeledStatement(tree, null);
  }

  @Override
  public Void visitBreak(BreakTree tree, Void unused) {
    return addLabel(tree, tree.getLabel());
  }

  @Override
  public Void visitContinue(ContinueTree tree, Void unused) {
    return addLabel(tree, tree.getLabel());
  }

  private Void addLabel(Tree statement, CharSequence label) {
    int start = TreeInfo.getStartPos((JCTree) statement);
    if (label != null) reading.addUse(source.find(label.toString(), start), Reading.REFERENCES, Reading.Place.LOCAL);
    return null;
  }
}
