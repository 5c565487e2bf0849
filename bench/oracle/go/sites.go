package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

type site struct {
	Line     int      `json:"line"`
	Name     string   `json:"name,omitempty"`
	Answered bool     `json:"answered"`
	Targets  []target `json:"targets"`
}

func (r *resolver) sitesIn(file *ast.File) []site {
	sites := []site{}
	ast.Inspect(file, func(node ast.Node) bool {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || r.info.Types[call.Fun].IsType() {
			return true
		}
		found := site{Line: r.position(call.Fun.Pos()).Line, Targets: []target{}}
		if name := r.finalName(call.Fun); name != nil {
			object := r.info.Uses[name]
			found = site{r.position(name.Pos()).Line, name.Name, object != nil, r.targetsOf(object)}
		}
		sites = append(sites, found)
		return true
	})
	return sites
}

// position ignores //line directives, which point away from the file that is indexed.
func (r *resolver) position(at token.Pos) token.Position {
	return r.fileSet.PositionFor(at, false)
}

// finalName returns the c of c, b.c or c[T], and nil for a callee such as handlers[key].
func (r *resolver) finalName(callee ast.Expr) *ast.Ident {
	switch callee := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return callee
	case *ast.SelectorExpr:
		return callee.Sel
	case *ast.IndexListExpr:
		return r.finalName(callee.X)
	case *ast.IndexExpr:
		name := r.finalName(callee.X)
		if _, isVariable := r.info.Uses[name].(*types.Var); !isVariable {
			return name
		}
	}
	return nil
}
