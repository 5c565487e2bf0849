import { test } from "vitest";
import { testWith } from "../support/engines.js";
import { expectLinks } from "../support/links.js";
import { expectRoutes } from "../support/routes.js";

const WEB = "import org.springframework.web.bind.annotation.*;";

test("Spring's controllers", () =>
  expectRoutes(
    `-- Paths.java --
public final class Paths {
  public static final String API = "/api";
  public static final String BOOKS = API + "/books";
}
-- Books.java --
${WEB}
import static org.springframework.web.bind.annotation.RequestMethod.*;
@RestController
@RequestMapping({Paths.BOOKS, "/old"})
class Books {
  private static final String ONE = "/{id:[a-z]+}";
  @GetMapping(path = ONE, produces = "text/plain") String show(String id) { return id; }
  @GetMapping String show() { return ""; }
  @RequestMapping(value = ONE + "/cover", method = {PUT, RequestMethod.PATCH}) void cover() {}
  @PostMapping("/*/loans") void lend() {}
  @Mine(to = "/mine") void mine() {}
  void helper() {}
}
-- Mine.java --
${WEB}
import org.springframework.core.annotation.AliasFor;
@RequestMapping(method = RequestMethod.DELETE)
@interface Mine {
  @AliasFor(annotation = RequestMapping.class, attribute = "path") String[] to() default {};
}
-- Internal.java --
${WEB}
@RestController @RequestMapping("/internal")
@interface Internal {}
-- Crud.java --
${WEB}
abstract class Crud<T> { @DeleteMapping("/{id}") void remove(long id) {} }
-- ShelfApi.java --
${WEB}
interface ShelfApi { @GetMapping("/shelves") String list(); }
-- Shelves.java --
@Internal
class Shelves extends Crud<String> implements ShelfApi {
  @org.springframework.web.bind.annotation.GetMapping("/racks") public String racks() { return ""; }
  @Override public String list() { return ""; }
}
-- Plain.java --
${WEB}
class Plain { @GetMapping("/plain") void noController() {} }
-- Other.java --
import org.springframework.stereotype.Controller;
import com.acme.GetMapping;
@Controller class Other { @GetMapping("/other") void foreign() {} }
-- Notes.kt --
@RestController class Notes { fun list() = "" }
`,
    `
    GET /api/books/a -> Books.java#Books.show [GET /api/books/{id}]
    GET /old -> Books.java#Books.show [GET /old]
    PUT /api/books/a/cover -> Books.java#Books.cover [PUT /api/books/{id}/cover]
    PATCH /old/a/cover -> Books.java#Books.cover [PATCH /old/{id}/cover]
    POST /old/a/loans -> Books.java#Books.lend [POST /old/*/loans]
    DELETE /old/mine -> Books.java#Books.mine [DELETE /old/mine]
    GET /internal/shelves -> Shelves.java#Shelves.list [GET /internal/shelves]
    GET /internal/racks -> Shelves.java#Shelves.racks [GET /internal/racks]
    DELETE /internal/1 -> Crud.java#Crud.remove [DELETE /internal/{id}]
    POST /old/a/cover
    POST /old/a/b/c
    GET /OLD
    GET /shelves
    GET /plain
    GET /other
    `,
  ));

test("Spring's router functions, its settings and its gateway, and JAX-RS", () =>
  expectRoutes(
    `-- apps/shop/src/main/resources/application.yml --
version: @project.version@
spring.profiles.active: \${PROFILE:dev}
server:
  servlet:
    contextPath: /shop
---
spring.config.activate.on-profile: cloud
server.servlet.context-path: /cloud
-- apps/shop/src/main/resources/application-dev.properties --
# carts.path = /no
carts.path = /\${carts.name:carts}
-- apps/shop/src/main/java/Carts.java --
${WEB}
@RestController @RequestMapping("\${carts.path}")
class Carts { @GetMapping("\${carts.all:/all}") void all() {} }
-- apps/shop/pom.xml --
<project><dependencies><dependency><artifactId>wishes</artifactId></dependency></dependencies></project>
${["wishes", "alone"]
  .map(
    (name) => `-- apps/${name}/pom.xml --
<project/>
-- apps/${name}/src/main/java/Page.java --
${WEB}
@RestController class Page { @GetMapping("/${name}") void all() {} }`,
  )
  .join("\n")}
-- gate/src/main/resources/application.yml --
spring.cloud.gateway.routes:
  - uri: lb://shop
    predicates: [Path=/edge/one/**]
    filters: [StripPrefix=2, PrefixPath=/shop]
  - uri: lb://shop
    predicates:
      - Path=/two/**
    filters:
      - RewritePath=/two/(?<rest>.*), /shop/carts/$\\{rest}
-- gate/src/main/java/Routes.java --
import org.springframework.web.reactive.function.server.*;
import static org.springframework.web.reactive.function.server.RequestPredicates.*;
import static org.springframework.web.reactive.function.server.RouterFunctions.route;
class Routes {
  RouterFunction<ServerResponse> built(Tags tags) {
    return route().path("/tags", b -> b.GET("/{id}", accept(JSON), tags::show).POST(tags::add)).PUT("/top", tags::add).build();
  }
  RouterFunction<ServerResponse> chained(Tags tags) {
    return RouterFunctions.nest(path("/v2"), route(GET("/a").and(accept(JSON)), tags::show).andRoute(POST("/b"), tags::add));
  }
  void alike(Cache cache, Tags tags) { cache.GET("/cached", tags::show); }
}
class Tags { Object show(ServerRequest r) { return r; } Object add(ServerRequest r) { return r; } }
-- rs/App.java --
import jakarta.ws.rs.ApplicationPath;
@ApplicationPath("rs") class App {}
-- rs/Users.java --
import jakarta.ws.rs.*;
@Path("users") class Users { @GET @Path("{id: \\\\w+}") String one() { return ""; } @Path("sub") Object sub() { return null; } }
`,
    `
    GET /shop/carts/all -> apps/shop/src/main/java/Carts.java#Carts.all [GET /shop/carts/all]
    GET /edge/one/carts/all -> apps/shop/src/main/java/Carts.java#Carts.all [GET /shop/carts/all] ?
    GET /two/all -> apps/shop/src/main/java/Carts.java#Carts.all [GET /shop/carts/all] ?
    GET /shop/wishes -> apps/wishes/src/main/java/Page.java#Page.all [GET /shop/wishes]
    GET /alone -> apps/alone/src/main/java/Page.java#Page.all [GET /alone]
    GET /tags/1 -> gate/src/main/java/Routes.java#Tags.show [GET /tags/{id}]
    POST /tags -> gate/src/main/java/Routes.java#Tags.add [POST /tags]
    PUT /top -> gate/src/main/java/Routes.java#Tags.add [PUT /top]
    GET /v2/a -> gate/src/main/java/Routes.java#Tags.show [GET /v2/a]
    POST /v2/b -> gate/src/main/java/Routes.java#Tags.add [POST /v2/b]
    GET /rs/users/1 -> rs/Users.java#Users.one [GET /rs/users/{id}]
    GET /carts/all
    GET /cloud/carts/all
    GET /a
    GET /cached
    GET /rs/users/1/sub
    `,
  ));

const SHOW = "api/src/main/java/Orders.java#Orders.show [GET /v1/orders/{id}]";
const ADD = "api/src/main/java/Orders.java#Orders.add [POST /v1/orders]";
const WEB_APP = "web/src/main/java";

for (const engine of ["none", "javac"])
  testWith(engine)(`Java's HTTP clients, with the engine ${engine}`, () =>
    expectLinks(
      `-- api/src/main/resources/bootstrap.yml --
spring.application.name: orders
-- config-repo/orders.properties --
server.servlet.context-path=/v1
-- api/src/main/java/Orders.java --
${WEB}
@RestController @RequestMapping("/orders")
class Orders { @GetMapping("/{id}") void show() {} @PostMapping void add() {} }
-- api/src/test/java/OrdersTest.java --
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
import static io.restassured.RestAssured.given;
import org.springframework.boot.test.web.client.TestRestTemplate;
import org.springframework.test.web.reactive.server.WebTestClient;
class OrdersTest {
  TestRestTemplate rest;
  WebTestClient web;
  void mock() { var get = mvc.perform(get("/orders/{id}", 1)); }
  void template() { rest.getForEntity("/v1/orders/1", String.class); }
  void fluent() { web.post().uri("/v1/orders").exchange(); }
  void assured() { given().header("a", "b").when().post("/v1/orders").then().extract().jsonPath().get("/v1/orders/1"); }
}
-- web/src/main/resources/application.properties --
orders.url=http://api/v1
-- ${WEB_APP}/Base.java --
import org.springframework.beans.factory.annotation.Value;
import org.springframework.web.client.RestTemplate;
abstract class Base {
  @Value("\${orders.url}") protected String url;
  protected RestTemplate rest = new RestTemplate();
  protected void send(String path) { send(path, null); }
  protected void send(String path, Object body) { rest.postForObject(url + path, body, String.class); }
}
-- ${WEB_APP}/Heir.java --
class Heir extends Base {
  void inherited(long id) { rest.getForObject(String.format("%s/orders/%d", url, id), String.class); }
  void wrapped() { send("/orders"); }
}
-- ${WEB_APP}/Clients.java --
import java.net.URI;
import java.net.http.HttpRequest;
import okhttp3.Request;
import org.springframework.http.*;
import org.springframework.web.client.*;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.util.UriComponentsBuilder;
class Clients {
  static final String API = "http://api/v1";
  private final WebClient web;
  private final RestClient stripe;
  Clients(WebClient.Builder builder, RestClient.Builder other) {
    web = builder.baseUrl(API).build();
    this.stripe = other.baseUrl("https://api.stripe.com").build();
  }
  void fluent() { web.get().uri("/orders/{id}", 1).retrieve(); }
  void built() { web.method(HttpMethod.POST).uri(b -> b.path("/orders").queryParam("a", 1).build()).retrieve(); }
  void exchange(RestTemplate rest, long id) {
    UriComponentsBuilder url = UriComponentsBuilder.fromHttpUrl(API);
    url.pathSegment("orders", "" + id);
    rest.exchange(url.toUriString(), HttpMethod.GET, null, String.class);
  }
  void entity(RestTemplate rest) { rest.exchange(RequestEntity.post(API + "/orders").body(""), String.class); }
  void jdk() { HttpRequest.newBuilder(URI.create(API + "/orders/1")).header("a", "b").build(); }
  void ok() { var request = new Request.Builder().url(API + "/orders"); request.post(null); request.build(); }
  void foreign() { stripe.post().uri("/v1/orders").retrieve(); }
  void alike(Cache cache) { cache.getForObject(API + "/orders/1"); cache.get().uri(API + "/orders/1"); }
}
-- ${WEB_APP}/Beans.java --
import org.springframework.context.annotation.Bean;
import org.springframework.web.client.RestClient;
import org.springframework.web.reactive.function.client.WebClient;
class Beans {
  @Bean WebClient orders(WebClient.Builder builder) { return builder.baseUrl("http://api/v1/orders").build(); }
  @Bean RestClient payments() { return RestClient.create("https://api.stripe.com"); }
}
class Injected {
  WebClient orders;
  RestClient payments;
  void show(long id) { orders.get().uri("/{id}", id).retrieve(); }
  void pay() { payments.post().uri("/v1/orders").retrieve(); }
}
-- ${WEB_APP}/Declared.java --
${WEB}
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.service.annotation.*;
import retrofit2.http.GET;
@FeignClient(name = "api", path = "/v1") interface Feign { @GetMapping("/orders/{id}") String show(long id); }
@FeignClient(name = "x", url = "\${orders.url}") interface Configured { @PostMapping("orders") void add(); }
@HttpExchange("/v1/orders") interface Exchange { @PostExchange void add(); @PostExchange default void own() {} }
interface Retro { @GET("v1/orders/{id}") Object show(); }
interface Contract { @GetMapping("/v1/orders/{id}") String show(); }
`,
      `
    api/src/test/java/OrdersTest.java#OrdersTest.mock -> ${SHOW}
    api/src/test/java/OrdersTest.java#OrdersTest.template -> ${SHOW}
    api/src/test/java/OrdersTest.java#OrdersTest.fluent -> ${ADD}
    api/src/test/java/OrdersTest.java#OrdersTest.assured -> ${ADD}
    ${WEB_APP}/Heir.java#Heir.inherited -> ${SHOW}
    ${WEB_APP}/Heir.java#Heir.wrapped -> ${ADD}
    ${WEB_APP}/Clients.java#Clients.fluent -> ${SHOW}
    ${WEB_APP}/Clients.java#Clients.built -> ${ADD}
    ${WEB_APP}/Clients.java#Clients.exchange -> ${SHOW}
    ${WEB_APP}/Clients.java#Clients.entity -> ${ADD}
    ${WEB_APP}/Clients.java#Clients.jdk -> ${SHOW}
    ${WEB_APP}/Clients.java#Clients.ok -> ${ADD}
    ${WEB_APP}/Beans.java#Injected.show -> ${SHOW}
    ${WEB_APP}/Declared.java#Feign.show -> ${SHOW}
    ${WEB_APP}/Declared.java#Configured.add -> ${ADD}
    ${WEB_APP}/Declared.java#Exchange.add -> ${ADD}
    ${WEB_APP}/Declared.java#Retro.show -> ${SHOW}
    `,
      engine,
    ),
  );
