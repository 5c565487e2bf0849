package main

import (
	"go/ast"
	"go/token"
)

// partsOf splits a top-level declaration into what can be checked alone: a function, a type, a line of variables, or a
// whole group of constants, which count on each other through iota. Imports are no parts.
func partsOf(declaration ast.Decl) (parts []ast.Node) {
	group, ok := declaration.(*ast.GenDecl)
	if !ok || group.Tok == token.CONST {
		return []ast.Node{declaration}
	}
	if group.Tok != token.IMPORT {
		for _, spec := range group.Specs {
			parts = append(parts, spec)
		}
	}
	return parts
}

// namesIn gives the names that a part declares, a method's too.
func namesIn(part ast.Node) (names []*ast.Ident) {
	switch part := part.(type) {
	case *ast.FuncDecl:
		return []*ast.Ident{part.Name}
	case *ast.TypeSpec:
		return []*ast.Ident{part.Name}
	case *ast.ValueSpec:
		return part.Names
	case *ast.GenDecl:
		for _, spec := range part.Specs {
			names = append(names, namesIn(spec)...)
		}
	}
	return names
}

// keepParts leaves a file with its imports and these parts.
func keepParts(tree *ast.File, isKept func(part ast.Node) bool) {
	tree.Decls = filtered(tree.Decls, func(declaration ast.Decl) bool {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok == token.CONST {
			return isKept(declaration)
		}
		if group.Tok != token.IMPORT {
			group.Specs = filtered(group.Specs, func(spec ast.Spec) bool { return isKept(spec) })
		}
		return len(group.Specs) > 0
	})
}
