import { test } from "vitest";
import { expectRoutes } from "../support/routes.js";

test("net/http", () =>
  expectRoutes(
    `-- go.mod --
module example.com/app
-- main.go --
package main
import "net/http"
const prefix = "/api"
type server struct{ mux *http.ServeMux }
type files struct{}
type bus struct{}
func (bus) HandleFunc(string, any) {}
func (files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
func (s *server) show(w http.ResponseWriter, r *http.Request) {}
func (s *server) create() http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) {} }
func health(w http.ResponseWriter, r *http.Request) {}
func auth(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}
func (s *server) routes() {
	s.mux.HandleFunc("GET /users/{id}", s.show)
	s.mux.Handle(http.MethodPost+" /users", auth(s.create()))
}
func main() {
	s := &server{mux: http.NewServeMux()}
	s.routes()
	http.Handle(prefix+"/", http.StripPrefix(prefix, auth(s.mux)))
	http.Handle("/health", auth(http.HandlerFunc(health)))
	http.Handle("/files/", auth(&files{}))
	bus{}.HandleFunc("/bus", health)
}
`,
    `
    GET /api/users/1 -> main.go#server.show [GET /api/users/{id}]
    POST /api/users -> main.go#server.create [POST /api/users]
    GET /health -> main.go#health [GET /health]
    GET /files/a/b -> main.go#files.ServeHTTP [GET /files/]
    DELETE /api/users/1
    GET /users/1
    GET /bus
    `,
  ));

test("gin", () =>
  expectRoutes(
    `-- go.mod --
module example.com/app
-- main.go --
package main
import (
	"example.com/app/users"
	"github.com/gin-gonic/gin"
)
func main() {
	r := gin.Default()
	v1 := r.Group("/api").Group("v1")
	{
		users.NewHandler(nil).Register(v1.Group("/users"))
		admin := v1.Group("/admin").Use(gin.Logger())
		admin.DELETE("/cache", gin.Logger(), flush)
	}
	r.GET("/ping", func(c *gin.Context) {})
}
func flush(c *gin.Context) {}
-- users/users.go --
package users
import "github.com/gin-gonic/gin"
type Store interface{}
type Handler struct{ store Store }
func NewHandler(s Store) *Handler { return &Handler{store: s} }
func (h *Handler) Register(g *gin.RouterGroup) {
	g.GET("/:id", h.Show)
	g.POST("", Create(h.store))
}
func (h *Handler) Show(c *gin.Context) {}
func Create(s Store) gin.HandlerFunc { return func(c *gin.Context) {} }
`,
    `
    GET /api/v1/users/1 -> users/users.go#Handler.Show [GET /api/v1/users/:id]
    POST /api/v1/users -> users/users.go#Create [POST /api/v1/users]
    DELETE /api/v1/admin/cache -> main.go#flush [DELETE /api/v1/admin/cache]
    GET /ping -> main.go#main.GET /ping [GET /ping]
    GET /users/1
    POST /ping
    `,
  ));

test("chi", () =>
  expectRoutes(
    `-- go.mod --
module example.com/app
-- main.go --
package main
import (
	"net/http"
	"github.com/go-chi/chi/v5"
)
type todos struct{}
func (t todos) Routes() chi.Router {
	r := chi.NewRouter()
	r.Get("/", t.List)
	r.Route("/{id}", func(r chi.Router) { r.With(nil).Put("/", t.Update) })
	return r
}
func (t todos) List(w http.ResponseWriter, r *http.Request) { r.Header.Get("/header") }
func (t todos) Update(w http.ResponseWriter, r *http.Request) {}
func login(w http.ResponseWriter, r *http.Request) {}
func open(r chi.Router) { r.Method(http.MethodPost, "/login", http.HandlerFunc(login)) }
func main() {
	r := chi.NewRouter()
	r.Route("/api", func(r chi.Router) {
		r.Mount("/todos", todos{}.Routes())
		r.Group(open)
	})
}
`,
    `
    GET /api/todos -> main.go#todos.List [GET /api/todos]
    PUT /api/todos/1 -> main.go#todos.Update [PUT /api/todos/{id}]
    POST /api/login -> main.go#login [POST /api/login]
    GET /todos
    GET /api/login
    `,
  ));

test("echo", () =>
  expectRoutes(
    `-- go.mod --
module example.com/app
-- main.go --
package main
import "github.com/labstack/echo/v4"
type Users interface{ Show(c echo.Context) error }
type Server struct {
	echo  *echo.Echo
	users Users
}
func (s *Server) create(c echo.Context) error { return nil }
func auth(next echo.HandlerFunc) echo.HandlerFunc { return next }
func (s *Server) routes() {
	g := s.echo.Group("/api", auth)
	g.POST("/users", s.create, auth)
	g.GET("/users/:id", s.users.Show)
}
func main() {
	s := Server{echo: echo.New()}
	s.routes()
}
`,
    `
    POST /api/users -> main.go#Server.create [POST /api/users]
    GET /api/users/1 -> main.go#Users.Show [GET /api/users/:id]
    POST /users
    GET /api/users
    `,
  ));

test("gorilla/mux", () =>
  expectRoutes(
    `-- go.mod --
module example.com/app
-- main.go --
package main
import (
	"net/http"
	"github.com/gorilla/mux"
)
type App struct{ Router *mux.Router }
type Route struct {
	Method, Pattern string
	Handler         http.HandlerFunc
}
var routes = []Route{{"GET", "/tags", tags}, {"POST", "/notes", notes}}
func tags(w http.ResponseWriter, r *http.Request) {}
func notes(w http.ResponseWriter, r *http.Request) {}
func (a *App) show(w http.ResponseWriter, r *http.Request) {}
func (a *App) create(w http.ResponseWriter, r *http.Request) {}
func (a *App) remove(w http.ResponseWriter, r *http.Request) {}
func (a *App) Initialize() {
	a.Router = mux.NewRouter().StrictSlash(true)
	api := a.Router.PathPrefix("/api").Subrouter()
	api.HandleFunc("/users/{id:[0-9]+}", a.show).Methods(http.MethodGet, http.MethodOptions)
	api.Path("/users").HandlerFunc(a.create).Methods("POST")
	a.Router.PathPrefix("/static/").Handler(http.HandlerFunc(tags))
	deletes := api.Methods(http.MethodDelete).Subrouter()
	deletes.HandleFunc("/carts", a.remove)
	for _, route := range routes {
		api.Methods(route.Method).Path(route.Pattern).Name("x").Handler(route.Handler)
	}
}
`,
    `
    GET /api/users/1 -> main.go#App.show [GET /api/users/{id:[0-9]+}]
    POST /api/users -> main.go#App.create [POST /api/users]
    DELETE /api/carts -> main.go#App.remove [DELETE /api/carts]
    GET /api/tags -> main.go#tags [GET /api/tags]
    POST /api/notes -> main.go#notes [POST /api/notes]
    GET /static/a/b -> main.go#tags [GET /static/]
    POST /api/tags
    GET /api/carts
    GET /users/1
    `,
  ));
