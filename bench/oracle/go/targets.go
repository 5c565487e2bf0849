package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

type target struct {
	File     string `json:"file"`
	Name     string `json:"name"`
	Lines    []int  `json:"lines"`
	Optional bool   `json:"optional"`
}

// A package is checked more than once, so its objects are known by position rather than by identity.
type positions map[token.Pos]bool

type resolver struct {
	fileSet    *token.FileSet
	info       *types.Info
	files      map[string]string // From absolute to relative paths.
	namedParts positions         // Methods, and the members of named types.
	holders    positions         // Variables that are given a function literal.
}

func (r *resolver) noteDeclarations(file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			r.namedParts[node.Name.Pos()] = true
		case *ast.TypeSpec:
			for _, member := range membersOf(node.Type) {
				for _, name := range member.Names {
					r.namedParts[name.Pos()] = true
				}
			}
		case *ast.ValueSpec:
			for index, value := range node.Values[:min(len(node.Values), len(node.Names))] {
				r.noteHolder(node.Names[index], value)
			}
		case *ast.AssignStmt:
			for index, value := range node.Rhs[:min(len(node.Rhs), len(node.Lhs))] {
				r.noteHolder(node.Lhs[index], value)
			}
		}
		return true
	})
}

func (r *resolver) noteHolder(variable, value ast.Expr) {
	if _, isLiteral := value.(*ast.FuncLit); isLiteral {
		r.holders[variable.Pos()] = true
	}
}

func membersOf(definition ast.Expr) []*ast.Field {
	switch definition := definition.(type) {
	case *ast.StructType:
		return definition.Fields.List
	case *ast.InterfaceType:
		return definition.Methods.List
	}
	return nil
}

func (r *resolver) targetsOf(object types.Object) []target {
	if object == nil || object.Pkg() == nil {
		return []target{}
	}
	position := r.position(object.Pos())
	file, inRepository := r.files[position.Filename]
	isPackageLevel := object.Parent() == object.Pkg().Scope()
	variable, isVariable := object.(*types.Var)
	isLocal := isVariable && !variable.IsField() && !isPackageLevel
	_, isConversion := object.(*types.TypeName)
	if !inRepository || isConversion || (isLocal && !r.holders[object.Pos()]) {
		return []target{}
	}
	return []target{{file, object.Name(), []int{position.Line}, !isPackageLevel && !r.namedParts[object.Pos()]}}
}
