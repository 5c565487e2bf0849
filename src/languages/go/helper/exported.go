package main

import "go/ast"

// keepOnlyExported takes from a dependency's files all that no importer can reach. With it go most of their imports:
// `net/http` then needs nothing of HTTP/2, and `sync` nothing of the runtime.
func keepOnlyExported(trees []*ast.File) {
	// What declares each name. A method belongs to the name of its type.
	declaring := map[string][]ast.Node{}
	// An unexported method matters only if it makes its type satisfy an interface.
	inInterfaces := map[string]bool{}
	var methods []*ast.FuncDecl
	for _, tree := range trees {
		for _, declaration := range tree.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
				methods = append(methods, function)
				continue
			}
			for _, part := range partsOf(declaration) {
				for _, name := range namesIn(part) {
					declaring[name.Name] = append(declaring[name.Name], part)
				}
				if spec, ok := part.(*ast.TypeSpec); ok {
					noteMethods(spec.Type, inInterfaces)
				}
			}
		}
	}
	for _, method := range methods {
		if (method.Name.IsExported() || inInterfaces[method.Name.Name]) && len(method.Recv.List) > 0 {
			owner := typeNameIn(method.Recv.List[0].Type)
			declaring[owner] = append(declaring[owner], method)
		}
	}

	kept := map[ast.Node]bool{}
	var visit func(node ast.Node) bool
	keep := func(name string) {
		parts := declaring[name]
		delete(declaring, name)
		for _, part := range parts {
			if !kept[part] {
				kept[part] = true
				ast.Inspect(part, visit)
			}
		}
	}
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			keep(node.Name)
		case *ast.StructType:
			hideFieldTypes(node)
		case *ast.Field:
			ast.Inspect(node.Type, visit)
			return false
		}
		return true
	}
	for name := range declaring {
		if ast.IsExported(name) {
			keep(name)
		}
	}
	for _, tree := range trees {
		keepParts(tree, func(part ast.Node) bool { return kept[part] })
	}
}

func noteMethods(of ast.Expr, names map[string]bool) {
	if written, ok := of.(*ast.InterfaceType); ok {
		for _, method := range written.Methods.List {
			for _, name := range method.Names {
				names[name.Name] = true
			}
		}
	}
}

// hideFieldTypes makes every unexported field a bool.
func hideFieldTypes(of *ast.StructType) {
	for _, field := range of.Fields.List {
		if len(field.Names) == 1 && !field.Names[0].IsExported() {
			field.Type = &ast.Ident{NamePos: field.Type.Pos(), Name: "bool"}
		}
	}
}

// typeNameIn gives `List` for `*List[T]`.
func typeNameIn(receiver ast.Expr) (name string) {
	ast.Inspect(receiver, func(node ast.Node) bool {
		if found, ok := node.(*ast.Ident); ok && name == "" {
			name = found.Name
		}
		return name == ""
	})
	return name
}
