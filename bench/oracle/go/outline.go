package main

import (
	"go/ast"
	"go/token"
)

type declaration struct {
	Name     string `json:"name"`
	Kind     string `json:"kind"`
	Owner    string `json:"owner,omitempty"`
	Scope    int    `json:"scope"`
	IsNested bool   `json:"isNested"`
	Start    int    `json:"start"`
	Line     int    `json:"line"`
	End      int    `json:"end"`
	Bases    []base `json:"bases"`
}

func (r *resolver) outlineOf(file *ast.File, bases map[token.Pos][]base) []declaration {
	outline := []declaration{}
	for _, topLevel := range file.Decls {
		add := func(node ast.Node, name *ast.Ident, kind, owner string) {
			scope := 0
			if _, inFunction := topLevel.(*ast.FuncDecl); inFunction && node != topLevel {
				scope = r.position(topLevel.Pos()).Line
			}
			start, line, end := r.position(node.Pos()).Line, r.position(name.Pos()).Line, r.position(node.End()).Line
			found := append([]base{}, bases[name.Pos()]...)
			outline = append(outline, declaration{name.Name, kind, owner, scope, scope > 0, start, line, end, found})
		}
		ast.Inspect(topLevel, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv == nil || len(node.Recv.List) == 0 {
					add(node, node.Name, "function", "")
				} else {
					add(node, node.Name, "method", receiverName(node.Recv.List[0].Type))
				}
			case *ast.TypeSpec:
				if node.Assign.IsValid() {
					break
				}
				add(node, node.Name, "type", "")
				if _, isInterface := node.Type.(*ast.InterfaceType); isInterface {
					for _, member := range membersOf(node.Type) {
						for _, name := range member.Names {
							add(member, name, "method", node.Name.Name)
						}
					}
				}
			}
			return true
		})
	}
	return outline
}

// receiverName returns the T of T, *T or *T[K].
func receiverName(receiver ast.Expr) (name string) {
	ast.Inspect(receiver, func(node ast.Node) bool {
		if identifier, isName := node.(*ast.Ident); isName && name == "" {
			name = identifier.Name
		}
		return name == ""
	})
	return name
}
