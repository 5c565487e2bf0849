package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

type base struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Name     string `json:"name"`
	Optional bool   `json:"optional"`
}

// findBases maps the position of each type's or method's name to what it satisfies.
func (r *resolver) findBases(l *loader) map[token.Pos][]base {
	bases := map[token.Pos][]base{}
	link := func(below, above types.Object, optional bool) {
		position := r.position(above.Pos())
		found := base{r.files[position.Filename], position.Line, above.Name(), optional}
		if found.File != "" && below.Pos() != above.Pos() && !slices.Contains(bases[below.Pos()], found) {
			bases[below.Pos()] = append(bases[below.Pos()], found)
		}
	}
	named := r.namedTypes(l)
	for above := range named {
		wanted, isInterface := above.Underlying().(*types.Interface)
		if !isInterface || wanted.NumMethods() == 0 {
			continue
		}
		for below, methods := range named {
			// Whether type parameters can be made to fit is not asked: there, the methods' names are enough.
			isGeneric := above.TypeParams().Len()+below.TypeParams().Len() > 0
			offered := methodsFor(wanted, methods)
			if offered == nil || !(isGeneric || types.Implements(withAllMethods(below), wanted)) {
				continue
			}
			optional := isGeneric || types.IsInterface(below)
			link(below.Obj(), above.Obj(), optional)
			for index, method := range offered {
				link(method, wanted.Method(index), optional)
			}
		}
	}
	return bases
}

// namedTypes holds every copy of a type, since only copies from the same check of a package can be compared.
func (r *resolver) namedTypes(l *loader) map[*types.Named]*types.MethodSet {
	named := map[*types.Named]*types.MethodSet{}
	note := func(object types.Object) {
		name, isType := object.(*types.TypeName)
		if !isType || r.files[r.position(name.Pos()).Filename] == "" {
			return
		}
		if declared, isNamed := name.Type().(*types.Named); isNamed && !name.IsAlias() && named[declared] == nil {
			named[declared] = types.NewMethodSet(withAllMethods(declared))
		}
	}
	for _, objects := range []map[*ast.Ident]types.Object{r.info.Defs, r.info.Uses} {
		for _, object := range objects {
			note(object)
		}
	}
	for _, imported := range l.packages {
		if imported != nil {
			for _, name := range imported.Scope().Names() {
				note(imported.Scope().Lookup(name))
			}
		}
	}
	return named
}

func withAllMethods(named *types.Named) types.Type {
	if types.IsInterface(named) {
		return named
	}
	return types.NewPointer(named)
}

// methodsFor returns the namesake of each of an interface's methods, or nil when one is missing.
func methodsFor(wanted *types.Interface, methods *types.MethodSet) (offered []types.Object) {
	for index := range wanted.NumMethods() {
		method := methods.Lookup(wanted.Method(index).Pkg(), wanted.Method(index).Name())
		if method == nil {
			return nil
		}
		offered = append(offered, method.Obj())
	}
	return offered
}
